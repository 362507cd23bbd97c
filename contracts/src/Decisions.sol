// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {AgentAccount} from "./AgentAccount.sol";
import {Execution} from "./decisions/Execution.sol";
import {Policies} from "./decisions/Policies.sol";
import {IAgentRegistry} from "./interfaces/IAgentRegistry.sol";
import {IDecisions} from "./interfaces/IDecisions.sol";
import {Action, Bound, Verdict} from "./interfaces/Types.sol";
import {Confirmations} from "./libraries/Confirmations.sol";
import {Signers} from "./libraries/Signers.sol";
import {Standings} from "./libraries/Standings.sol";

/// @title The life of a decision, from verdict to execution
/// @dev One guard covers every agent, so no action can record, confirm or execute any decision.
contract Decisions is IDecisions, Execution, EIP712, ReentrancyGuardTransient {
    using Standings for IAgentRegistry.Standing;

    /// @dev `payload` is written only for a decision that stays open, so one that executes at once takes one slot.
    struct Stored {
        uint64 agentId;
        uint32 attempt;
        Status status;
        uint32 epoch;
        uint40 deadline;
        uint40 decidedAt;
        bool hasAction;
        bytes32 payload;
    }

    /// @dev What is looked up once about the agent that acts.
    struct Actor {
        uint256 agentId;
        uint32 epoch;
        uint32 transfers;
        address account;
    }

    mapping(bytes32 decisionId => Stored) private _decisions;

    error Miswired(address expected, address actual);

    constructor(IAgentRegistry registry_, address ledger_, address grants_)
        Policies(registry_, ledger_, grants_)
        EIP712("Quorate", "1")
    {
        address obeyed = AgentAccount(payable(registry_.accountImplementation())).decisions();
        require(obeyed == address(this), Miswired(obeyed, address(this)));
    }

    /// @inheritdoc IDecisions
    function decide(uint256 agentId, uint32 epoch, uint32 transfers, Verdict calldata verdict, bool andExecute)
        external
        nonReentrant
    {
        require(msg.sender == _ledger, NotLedger(msg.sender));
        bytes32 decisionId = keccak256(abi.encode(agentId, verdict.key));
        _requireNextAttempt(decisionId, verdict.attempt);

        Actor memory actor = Actor(agentId, epoch, transfers, _accountOf(agentId));
        (Action calldata action, Bound[] calldata bounds) = (verdict.action, verdict.bounds);
        Status status = _record(decisionId, actor, verdict, action, bounds);
        if (!_isOpen(status, action.target != address(0))) return;

        if (andExecute && status == Status.Approved && block.timestamp <= verdict.deadline) {
            _execute(decisionId, actor, action, bounds, address(0));
        } else {
            _decisions[decisionId].payload = _hashPayload(action, bounds);
        }
    }

    /// @inheritdoc IDecisions
    function execute(bytes32 decisionId, Action calldata action, Bound[] calldata bounds) external nonReentrant {
        Stored storage stored = _open(decisionId);
        require(stored.status == Status.Approved, WrongStatus(decisionId, stored.status));
        require(stored.payload == _hashPayload(action, bounds), PayloadMismatch(decisionId));

        Actor memory actor = _actor(stored.agentId);
        Hold hold = _judge(_rules[actor.agentId][actor.transfers], actor.account, action, bounds);
        if (hold == Hold.None) {
            _execute(decisionId, actor, action, bounds, address(0));
        } else {
            stored.status = Status.AwaitingHuman;
            emit Held(actor.agentId, decisionId, hold);
        }
    }

    /// @inheritdoc IDecisions
    function confirm(bytes32 decisionId, Action calldata action, Bound[] calldata bounds, bytes calldata signature)
        external
        nonReentrant
    {
        Stored storage stored = _open(decisionId);
        require(stored.payload == _hashPayload(action, bounds), PayloadMismatch(decisionId));
        Actor memory actor = _actor(stored.agentId);
        address approver = _authenticate(decisionId, actor, confirmationDigest(decisionId, action, bounds), signature);

        if (stored.hasAction) {
            _execute(decisionId, actor, action, bounds, approver);
        } else {
            stored.status = Status.Approved;
            emit Confirmed(actor.agentId, decisionId, approver);
        }
    }

    /// @inheritdoc IDecisions
    function cancel(bytes32 decisionId) external {
        Stored storage stored = _open(decisionId);
        uint256 agentId = stored.agentId;
        (address approver,,) = approverOf(agentId);
        require(msg.sender == approver || msg.sender == registry.ownerOf(agentId), NotApprover(agentId, msg.sender));
        stored.status = Status.Cancelled;
        emit Cancelled(agentId, decisionId);
    }

    /// @inheritdoc IDecisions
    function ledger() external view returns (address) {
        return _ledger;
    }

    /// @inheritdoc IDecisions
    function getDecision(bytes32 decisionId) external view returns (Decision memory) {
        Stored storage stored = _decisions[decisionId];
        return Decision(
            stored.agentId, stored.attempt, statusOf(decisionId), stored.epoch, stored.deadline, stored.decidedAt
        );
    }

    /// @inheritdoc IDecisions
    function statusOf(bytes32 decisionId) public view returns (Status) {
        Stored storage stored = _decisions[decisionId];
        if (!_isOpen(stored.status, stored.hasAction)) return stored.status;
        if (stored.epoch != registry.standingOf(stored.agentId).epoch) return Status.Cancelled;
        return block.timestamp > stored.deadline ? Status.Expired : stored.status;
    }

    /// @inheritdoc IDecisions
    function confirmationDigest(bytes32 decisionId, Action calldata action, Bound[] calldata bounds)
        public
        view
        returns (bytes32)
    {
        Stored storage stored = _decisions[decisionId];
        (,, uint32 approverEpoch) = approverOf(stored.agentId);
        return _hashTypedDataV4(
            Confirmations.hash(decisionId, stored.attempt, action, bounds, stored.epoch, approverEpoch)
        );
    }

    function _record(
        bytes32 decisionId,
        Actor memory actor,
        Verdict calldata verdict,
        Action calldata action,
        Bound[] calldata bounds
    ) private returns (Status status) {
        bool hasAction = action.target != address(0);
        Hold hold;
        if (verdict.approved) {
            _requireOrdered(bounds);
            if (verdict.needsHuman) hold = Hold.Flagged;
            else if (hasAction) hold = _judge(_rules[actor.agentId][actor.transfers], actor.account, action, bounds);
            status = hold == Hold.None ? Status.Approved : Status.AwaitingHuman;
        } else {
            status = Status.Rejected;
        }
        (uint32 attempt, uint40 deadline) = (verdict.attempt, verdict.deadline);

        Stored storage stored = _decisions[decisionId];
        stored.agentId = uint64(actor.agentId);
        stored.attempt = attempt;
        stored.status = status;
        stored.epoch = actor.epoch;
        stored.deadline = deadline;
        stored.decidedAt = uint40(block.number);
        stored.hasAction = hasAction;
        emit Decided(actor.agentId, decisionId, attempt, status, hold, action, bounds);
    }

    /// @param confirmedBy The approver, or zero for an unattended execution.
    function _execute(
        bytes32 decisionId,
        Actor memory actor,
        Action calldata action,
        Bound[] calldata bounds,
        address confirmedBy
    ) private {
        _decisions[decisionId].status = Status.Executed;
        emit Executed(actor.agentId, decisionId, confirmedBy);

        if (actor.account.code.length == 0) registry.deployAccount(actor.agentId);
        _run(_rules[actor.agentId][actor.transfers], actor.account, action, bounds, confirmedBy == address(0));
    }

    function _authenticate(bytes32 decisionId, Actor memory actor, bytes32 digest, bytes calldata signature)
        private
        view
        returns (address approver)
    {
        (approver,,) = approverOf(actor.agentId);
        require(approver != actor.account, SelfConfirmation(actor.agentId));
        if (signature.length == 0) {
            require(msg.sender == approver, NotApprover(actor.agentId, msg.sender));
        } else {
            require(Signers.hasSigned(approver, digest, signature), InvalidConfirmation(decisionId, approver));
        }
    }

    function _requireNextAttempt(bytes32 decisionId, uint32 attempt) private view {
        uint32 last = _decisions[decisionId].attempt;
        if (last != 0) {
            Status status = statusOf(decisionId);
            require(
                status == Status.Rejected || status == Status.Cancelled || status == Status.Expired,
                WrongStatus(decisionId, status)
            );
        }
        require(attempt == last + 1, WrongAttempt(decisionId, last + 1, attempt));
    }

    function _actor(uint256 agentId) private view returns (Actor memory) {
        IAgentRegistry.Standing memory standing = registry.standingOf(agentId);
        standing.requireActive(agentId);
        return Actor(agentId, standing.epoch, standing.transfers, _accountOf(agentId));
    }

    /// @dev A decision that can still be executed, confirmed or cancelled.
    function _open(bytes32 decisionId) private view returns (Stored storage stored) {
        stored = _decisions[decisionId];
        Status status = statusOf(decisionId);
        require(status == Status.Approved || status == Status.AwaitingHuman, WrongStatus(decisionId, status));
        require(_isOpen(status, stored.hasAction), NoAction(decisionId));
    }

    /// @dev An approval with no action is final, so that other contracts can rely on it.
    function _isOpen(Status status, bool hasAction) private pure returns (bool) {
        return status == Status.AwaitingHuman || (status == Status.Approved && hasAction);
    }

    function _hashPayload(Action calldata action, Bound[] calldata bounds) private pure returns (bytes32) {
        return keccak256(abi.encode(action, bounds));
    }
}
