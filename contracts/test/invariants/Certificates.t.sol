// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IInteractionLedger as ILedger} from "../../src/interfaces/IInteractionLedger.sol";
import {Signature} from "../../src/interfaces/Types.sol";
import {Certifying} from "../support/Certifying.sol";
import {COMMITTEE} from "../support/Deployed.sol";
import {Handler} from "../support/Handler.sol";
import {VM} from "../support/Vm.sol";

/// @title Certificates are offered again and again, to two agents of one committee on two chains
contract CertificateInvariants is Certifying, Handler {
    struct Issued {
        bytes32 setting;
        Signature signature;
    }

    Issued[] private issued;
    mapping(uint256 agentId => uint256) private epochs;
    mapping(uint256 agentId => uint256) private lengths;
    uint256 private wrongOutcomes;

    function setUp() public override {
        super.setUp();
        _mint("twin");
        _target(this.issue.selector);
        _target(this.offer.selector);
        _target(this.startEpoch.selector);
    }

    function invariantACertificateLandsExactlyWhereItWasSignedFor() public view {
        VM.assertEq(wrongOutcomes, 0);
        for (uint256 agentId = 1; agentId <= 2; ++agentId) {
            (uint64 length,) = ledger.historyOf(agentId);
            VM.assertEq(length, lengths[agentId]);
        }
    }

    function issue(uint256 seed) external {
        uint256 agentId = _pick(seed);
        issued.push(Issued(_setting(agentId), _sign(_batch(agentId, 1))));
    }

    /// @dev Every commit holds the same entry, so nothing but the signature's binding tells them apart.
    function offer(uint256 seed) external {
        uint256 agentId = _pick(seed);
        for (uint256 i; i < issued.length; ++i) {
            bool due = issued[i].setting == _setting(agentId);
            bool landed =
                _attempt(address(ledger), abi.encodeCall(ILedger.commit, (_batch(agentId, 1), issued[i].signature)));
            if (landed) ++lengths[agentId];
            if (landed != due) ++wrongOutcomes;
        }
    }

    function startEpoch(uint256 seed) external {
        uint256 agentId = _pick(seed);
        uint256 cause = _roll(seed, "cause", 3);
        ++epochs[agentId];
        if (cause == 0) {
            VM.prank(owner);
            return registry.setCommittee(agentId, COMMITTEE);
        }
        if (cause == 1) _transfer(agentId, owner);
        _redefine(agentId);
    }

    /// @dev Moves to one of the chains, and gives one of the agents.
    function _pick(uint256 seed) private returns (uint256 agentId) {
        VM.chainId(1 + _roll(seed, "chain", 2));
        return 1 + _roll(seed, "agent", 2);
    }

    function _setting(uint256 agentId) private view returns (bytes32) {
        return keccak256(abi.encode(block.chainid, agentId, epochs[agentId], lengths[agentId]));
    }
}
