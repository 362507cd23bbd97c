// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {IAgentRegistry} from "../interfaces/IAgentRegistry.sol";
import {IInteractionLedger} from "../interfaces/IInteractionLedger.sol";
import {Standings} from "../libraries/Standings.sol";

/// @title Requests made on chain, and their tips
/// @notice Each tip ends with exactly one of two: the executor whose answer was chosen, or the asker.
abstract contract Requests is IInteractionLedger {
    using Standings for IAgentRegistry.Standing;

    struct Stored {
        address asker;
        uint40 deadline;
        uint40 blockNumber;
        Outcome outcome;
        bool reclaimed;
        uint64 agentId;
        uint64 seq;
        uint128 tip;
    }

    uint16 private constant MAX_TOLERANCE_BPS = 10_000;

    /// @notice Where agents are looked up.
    IAgentRegistry public immutable registry;

    /// @inheritdoc IInteractionLedger
    uint256 public totalRequests;

    /// @inheritdoc IInteractionLedger
    mapping(address executor => uint256) public tipsOf;

    mapping(uint256 requestId => Stored) private _requests;

    constructor(IAgentRegistry registry_) {
        registry = registry_;
    }

    /// @inheritdoc IInteractionLedger
    function request(Ask calldata ask) external payable returns (uint256 requestId) {
        registry.standingOf(ask.agentId).requireActive(ask.agentId);
        require(block.timestamp < ask.deadline, DeadlinePassed(ask.deadline));
        require(ask.toleranceBps <= MAX_TOLERANCE_BPS, InvalidAsk());
        require(bytes(ask.key).length != 0 || ask.action.target == address(0), InvalidAsk());

        requestId = ++totalRequests;
        _requests[requestId] = Stored({
            asker: msg.sender,
            deadline: ask.deadline,
            blockNumber: uint40(block.number),
            outcome: Outcome.Pending,
            reclaimed: false,
            agentId: uint64(ask.agentId),
            seq: 0,
            tip: SafeCast.toUint128(msg.value)
        });
        emit Requested(ask.agentId, requestId, msg.sender, ask, msg.value);
    }

    /// @inheritdoc IInteractionLedger
    function reclaim(uint256 requestId) external {
        Stored storage stored = _requests[requestId];
        require(msg.sender == stored.asker, NotAsker(requestId, msg.sender));
        Outcome outcome = outcomeOf(requestId);
        require(
            (outcome == Outcome.Refused || outcome == Outcome.Expired) && !stored.reclaimed,
            NotReclaimable(requestId)
        );

        stored.reclaimed = true;
        emit Reclaimed(stored.agentId, requestId, stored.tip);
        Address.sendValue(payable(msg.sender), stored.tip);
    }

    /// @inheritdoc IInteractionLedger
    function withdraw(address payable to) external {
        uint256 amount = tipsOf[msg.sender];
        require(amount != 0, NothingToWithdraw(msg.sender));
        require(to != address(0), InvalidRecipient());

        tipsOf[msg.sender] = 0;
        emit Withdrawn(msg.sender, to, amount);
        Address.sendValue(to, amount);
    }

    /// @inheritdoc IInteractionLedger
    function getRequest(uint256 requestId) external view returns (Request memory) {
        Stored storage stored = _requests[requestId];
        return Request({
            agentId: stored.agentId,
            asker: stored.asker,
            deadline: stored.deadline,
            blockNumber: stored.blockNumber,
            outcome: outcomeOf(requestId),
            tip: stored.tip,
            seq: stored.seq,
            reclaimed: stored.reclaimed
        });
    }

    /// @inheritdoc IInteractionLedger
    function outcomeOf(uint256 requestId) public view returns (Outcome) {
        Stored storage stored = _requests[requestId];
        if (stored.outcome == Outcome.Pending && block.timestamp > stored.deadline) return Outcome.Expired;
        return stored.outcome;
    }

    /// @param firstSeq The sequence number of the commit's first entry.
    function _settle(Commit calldata batch, Settlement calldata settlement, uint64 firstSeq) internal {
        uint256 requestId = settlement.requestId;
        Outcome outcome = settlement.outcome;
        Stored storage stored = _requests[requestId];
        require(outcomeOf(requestId) == Outcome.Pending, RequestNotPending(requestId, outcomeOf(requestId)));
        require(
            stored.agentId == batch.agentId && outcome >= Outcome.Answered && outcome <= Outcome.Refused,
            InvalidSettlement(requestId)
        );

        stored.outcome = outcome;
        if (outcome != Outcome.Refused) {
            require(settlement.entry < batch.entries.length, InvalidSettlement(requestId));
            stored.seq = firstSeq + settlement.entry;
            tipsOf[batch.entries[settlement.entry].executor] += stored.tip;
        }
        emit Settled(batch.agentId, requestId, outcome, stored.seq);
    }
}
