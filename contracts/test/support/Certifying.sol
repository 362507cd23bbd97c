// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IInteractionLedger} from "../../src/interfaces/IInteractionLedger.sol";
import {Signature} from "../../src/interfaces/Types.sol";
import {Deployed, EXECUTOR, GROUP_SEED} from "./Deployed.sol";
import {Signing} from "./Signing.sol";

/// @title A committee that signs whatever it is handed
abstract contract Certifying is Deployed {
    function _sign(IInteractionLedger.Commit memory batch) internal view returns (Signature memory) {
        return Signing.schnorr(GROUP_SEED, ledger.certificateDigest(batch));
    }

    function _commit(IInteractionLedger.Commit memory batch) internal {
        ledger.commit(batch, _sign(batch));
    }

    function _batch(uint256 agentId, uint256 entries) internal view returns (IInteractionLedger.Commit memory batch) {
        batch.agentId = agentId;
        batch.validUntil = uint40(block.timestamp + 5 minutes);
        batch.entries = new IInteractionLedger.Entry[](entries);
        for (uint160 i; i < entries; ++i) {
            batch.entries[i] = IInteractionLedger.Entry(keccak256(abi.encode(i)), address(uint160(EXECUTOR) + i));
        }
    }
}
