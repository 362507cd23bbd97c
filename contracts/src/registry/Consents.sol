// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {IAgentRegistry} from "../interfaces/IAgentRegistry.sol";
import {Signers} from "../libraries/Signers.sol";
import {Agents} from "./Agents.sol";

/// @title A person's consent to a clone
/// @notice Consent lapses when the clone or the human agent is transferred.
abstract contract Consents is Agents, EIP712 {
    bytes32 private constant CONSENT_TYPEHASH =
        keccak256("Consent(uint256 humanId,uint32 humanEpoch,address owner,string label,uint256 nonce)");

    /// @inheritdoc IAgentRegistry
    mapping(uint256 humanId => uint256) public consentNonce;

    /// @inheritdoc IAgentRegistry
    function giveConsent(uint256 cloneId, address cloneOwner) external {
        State storage clone = _cloneOf(cloneId);
        State storage human = _owned(clone.speaksFor);
        require(cloneOwner == _ownerOf(cloneId), NotOwner(cloneId, cloneOwner));
        clone.consentEpoch = human.epoch;
        emit ConsentGiven(cloneId, clone.speaksFor);
    }

    /// @inheritdoc IAgentRegistry
    function withdrawConsent(uint256 cloneId) external {
        State storage clone = _cloneOf(cloneId);
        _owned(clone.speaksFor);
        clone.consentEpoch = 0;
        emit ConsentWithdrawn(cloneId, clone.speaksFor, ++clone.epoch);
    }

    /// @inheritdoc IAgentRegistry
    function voidConsentSignatures(uint256 humanId) external {
        _owned(humanId);
        ++consentNonce[humanId];
        emit ConsentSignaturesVoided(humanId);
    }

    /// @dev Checks consent to a new clone, using up its signature if it took one.
    function _takeConsent(MintParams calldata params) internal returns (uint32 humanEpoch) {
        uint256 humanId = params.speaksFor;
        require(_states[humanId].role == Role.Human, NotHuman(humanId));
        humanEpoch = _states[humanId].epoch;

        address holder = _ownerOf(humanId);
        if (msg.sender == holder && params.consent.length == 0) return humanEpoch;

        bytes32 label = keccak256(bytes(params.label));
        bytes32 digest = _hashTypedDataV4(
            keccak256(abi.encode(CONSENT_TYPEHASH, humanId, humanEpoch, params.owner, label, consentNonce[humanId]++))
        );
        require(Signers.hasSigned(holder, digest, params.consent), InvalidConsent(humanId));
    }

    function _cloneOf(uint256 cloneId) private view returns (State storage clone) {
        clone = _stateOf(cloneId);
        require(clone.role == Role.Clone, NotClone(cloneId));
    }
}
