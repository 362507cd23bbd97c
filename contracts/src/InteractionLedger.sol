// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {IAgentRegistry} from "./interfaces/IAgentRegistry.sol";
import {ICommittees} from "./interfaces/ICommittees.sol";
import {IDecisions} from "./interfaces/IDecisions.sol";
import {IInteractionLedger} from "./interfaces/IInteractionLedger.sol";
import {Signature} from "./interfaces/Types.sol";
import {Requests} from "./ledger/Requests.sol";
import {Standings} from "./libraries/Standings.sol";

/// @title The head and length of every agent's history
/// @notice A certificate signs the new head, which this contract derives from the stored one. So of rival
/// extensions of a head only the first lands, and none lands twice.
contract InteractionLedger is Requests, EIP712 {
    using Standings for IAgentRegistry.Standing;

    struct History {
        bytes32 head;
        uint64 length;
    }

    bytes32 private constant CERTIFICATE_TYPEHASH = keccak256(
        "Certificate(uint256 agentId,uint32 epoch,bytes32 head,uint64 length,uint40 validUntil,bytes32 effects)"
    );

    /// @notice Checks certificates' signatures.
    ICommittees public immutable committees;

    /// @notice Receives certified verdicts.
    IDecisions public immutable decisions;

    mapping(uint256 agentId => History) private _histories;

    error Miswired(address expected, address actual);

    constructor(IAgentRegistry registry_, IDecisions decisions_) Requests(registry_) EIP712("Quorate", "1") {
        require(decisions_.ledger() == address(this), Miswired(decisions_.ledger(), address(this)));
        committees = registry_.committees();
        decisions = decisions_;
    }

    /// @inheritdoc IInteractionLedger
    function commit(Commit calldata batch, Signature calldata signature) external {
        _commit(batch, signature, false);
    }

    /// @inheritdoc IInteractionLedger
    function commitAndExecute(Commit calldata batch, Signature calldata signature) external {
        _commit(batch, signature, true);
    }

    /// @inheritdoc IInteractionLedger
    function historyOf(uint256 agentId) external view returns (uint64 length, bytes32 head) {
        History storage history = _histories[agentId];
        return (history.length, history.head);
    }

    /// @inheritdoc IInteractionLedger
    function certificateDigest(Commit calldata batch) external view returns (bytes32) {
        History memory history = _histories[batch.agentId];
        for (uint256 i; i < batch.entries.length; ++i) {
            history.head = _link(history.head, batch.entries[i].record, batch.entries[i].executor);
            ++history.length;
        }
        return _digest(batch, registry.standingOf(batch.agentId).epoch, history.head, history.length);
    }

    function _commit(Commit calldata batch, Signature calldata signature, bool andExecute) private {
        uint256 agentId = batch.agentId;
        IAgentRegistry.Standing memory standing = registry.standingOf(agentId);
        standing.requireActive(agentId);
        _requireWellFormed(batch);

        // The signature is over the result, so the history is extended first and a bad one undoes it.
        History storage history = _histories[agentId];
        uint64 firstSeq = history.length + 1;
        _extend(history, agentId, batch.entries);
        bytes32 digest = _digest(batch, standing.epoch, history.head, history.length);
        require(committees.verify(standing.committeeId, digest, signature), InvalidCertificate(digest));

        for (uint256 i; i < batch.settlements.length; ++i) {
            _settle(batch, batch.settlements[i], firstSeq);
        }
        if (batch.publication.length != 0) emit Published(agentId, firstSeq, batch.publication);
        if (batch.verdicts.length != 0) decisions.decide(agentId, batch.verdicts[0], andExecute);
    }

    function _extend(History storage history, uint256 agentId, Entry[] calldata entries) private {
        bytes32 head = history.head;
        uint64 seq = history.length;
        for (uint256 i; i < entries.length; ++i) {
            Entry calldata entry = entries[i];
            (bytes32 record, address executor) = (entry.record, entry.executor);
            head = _link(head, record, executor);
            unchecked {
                ++seq;
            }
            emit Interaction(agentId, seq, executor, record);
        }
        history.head = head;
        history.length = seq;
    }

    function _requireWellFormed(Commit calldata batch) private view {
        require(block.timestamp <= batch.validUntil, CertificateExpired(batch.validUntil));
        uint256 verdicts = batch.verdicts.length;
        require(verdicts < 2, TooManyVerdicts(verdicts));
        // With no entry the head stays, so only what cannot happen twice may ride along: refusals.
        require(
            batch.entries.length != 0
                || (batch.settlements.length != 0 && verdicts == 0 && batch.publication.length == 0),
            EmptyCommit()
        );
    }

    function _digest(Commit calldata batch, uint32 epoch, bytes32 head, uint64 length)
        private
        view
        returns (bytes32)
    {
        bytes32 effects = keccak256(abi.encode(batch.verdicts, batch.settlements, batch.publication));
        return _hashTypedDataV4(
            keccak256(abi.encode(CERTIFICATE_TYPEHASH, batch.agentId, epoch, head, length, batch.validUntil, effects))
        );
    }

    function _link(bytes32 head, bytes32 record, address executor) private pure returns (bytes32) {
        return keccak256(abi.encode(head, record, executor));
    }
}
