// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {IAgentRegistry} from "./interfaces/IAgentRegistry.sol";
import {ICommittees} from "./interfaces/ICommittees.sol";
import {IDecisions} from "./interfaces/IDecisions.sol";
import {IInteractionLedger} from "./interfaces/IInteractionLedger.sol";
import {GroupKey, Signature, Verdict} from "./interfaces/Types.sol";
import {Requests} from "./ledger/Requests.sol";
import {Frost} from "./libraries/Frost.sol";
import {Standings} from "./libraries/Standings.sol";

/// @title The head and length of every agent's history
/// @notice A certificate signs the new head, which this contract derives from the stored one. So of rival
/// extensions of a head only the first lands, and none lands twice.
contract InteractionLedger is Requests, EIP712 {
    using Standings for IAgentRegistry.Standing;

    /// @dev A committee's key never changes, so a copy of it here spares each commit a call and a slot.
    struct History {
        bytes32 head;
        uint64 length;
        uint32 committeeId;
        uint8 keyYParity;
        uint256 keyX;
    }

    bytes32 private constant CERTIFICATE_TYPEHASH = keccak256(
        "Certificate(uint256 agentId,uint32 epoch,bytes32 head,uint64 length,uint40 validUntil,bytes32 effects)"
    );

    /// @notice Where committees' keys are looked up.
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
        History storage history = _histories[batch.agentId];
        (bytes32 head, uint64 length) = (history.head, history.length);
        for (uint256 i; i < batch.entries.length; ++i) {
            head = keccak256(abi.encode(head, batch.entries[i]));
            ++length;
        }
        return _digest(batch, registry.standingOf(batch.agentId).epoch, head, length);
    }

    function _commit(Commit calldata batch, Signature calldata signature, bool andExecute) private {
        uint256 agentId = batch.agentId;
        IAgentRegistry.Standing memory standing = registry.standingOf(agentId);
        standing.requireActive(agentId);
        _requireWellFormed(batch);

        // The signature is over the result, so the history is extended first and a bad one undoes it.
        History storage history = _histories[agentId];
        uint64 firstSeq = history.length + 1;
        {
            (bytes32 head, uint64 length) = _extend(history, agentId, batch.entries);
            bytes32 digest = _digest(batch, standing.epoch, head, length);
            GroupKey memory key = _keyOf(history, standing.committeeId);
            require(Frost.verify(key, abi.encodePacked(digest), signature), InvalidCertificate(digest));
        }

        for (uint256 i; i < batch.settlements.length; ++i) {
            _settle(batch, batch.settlements[i], firstSeq);
        }
        if (batch.publication.length != 0) emit Published(agentId, firstSeq, batch.publication);
        Verdict[] calldata verdicts = batch.verdicts;
        if (verdicts.length != 0) decisions.decide(agentId, standing.epoch, standing.transfers, verdicts[0], andExecute);
    }

    /// @dev For each entry, `head = keccak256(abi.encode(head, entry))` and `emit Interaction`. In Solidity that
    /// costs some 300 gas more for each, and large commits are what makes an interaction cheap.
    function _extend(History storage history, uint256 agentId, Entry[] calldata entries)
        private
        returns (bytes32 head, uint64 seq)
    {
        (head, seq) = (history.head, history.length);
        bytes32 topic = Interaction.selector;
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            let free := mload(0x40)
            let end := add(entries.offset, mul(entries.length, 0x40))
            for { let entry := entries.offset } lt(entry, end) { entry := add(entry, 0x40) } {
                let executor := shr(96, shl(96, calldataload(add(entry, 0x20))))
                mstore(free, head)
                mstore(add(free, 0x20), calldataload(entry))
                mstore(add(free, 0x40), executor)
                head := keccak256(free, 0x60)
                seq := add(seq, 1)
                log4(add(free, 0x20), 0x20, topic, agentId, seq, executor)
            }
        }
        (history.head, history.length) = (head, seq);
    }

    function _keyOf(History storage history, uint32 committeeId) private returns (GroupKey memory key) {
        if (history.committeeId == committeeId) return GroupKey(history.keyX, history.keyYParity);
        key = committees.keyOf(committeeId);
        (history.committeeId, history.keyX, history.keyYParity) = (committeeId, key.x, key.yParity);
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
        // The count of entries fixes where they start. Without it, a relayer could leave out those that a rival
        // has landed, and each settlement would name another entry.
        bytes32 effects = keccak256(abi.encode(batch.entries.length, batch.verdicts, batch.settlements, batch.publication));
        return _hashTypedDataV4(
            keccak256(abi.encode(CERTIFICATE_TYPEHASH, batch.agentId, epoch, head, length, batch.validUntil, effects))
        );
    }
}
