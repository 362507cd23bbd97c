// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IPolicies} from "./IPolicies.sol";
import {Action, Bound, Verdict} from "./Types.sol";

/// @title Verdicts and their execution
/// @dev A decision's ID is `keccak256(abi.encode(agentId, key))`. An ID executes at most once, for ever.
interface IDecisions is IPolicies {
    enum Status {
        None,
        Rejected,
        AwaitingHuman,
        Approved,
        Executed,
        Cancelled,
        Expired
    }

    /// @dev `decidedAt` is the number of the block whose `Decided` event holds the action and bounds.
    struct Decision {
        uint256 agentId;
        uint32 attempt;
        Status status;
        uint32 epoch;
        uint40 deadline;
        uint40 decidedAt;
    }

    event Decided(
        uint256 indexed agentId,
        bytes32 indexed decisionId,
        uint32 attempt,
        Status status,
        Hold hold,
        Action action,
        Bound[] bounds
    );
    event Held(uint256 indexed agentId, bytes32 indexed decisionId, Hold hold);
    event Executed(uint256 indexed agentId, bytes32 indexed decisionId, address confirmedBy);
    /// @notice The approver confirmed a verdict that has no action.
    event Confirmed(uint256 indexed agentId, bytes32 indexed decisionId, address confirmedBy);
    event Cancelled(uint256 indexed agentId, bytes32 indexed decisionId);

    error NotLedger(address caller);
    error WrongAttempt(bytes32 decisionId, uint32 expected, uint32 actual);
    error WrongStatus(bytes32 decisionId, Status status);
    error NoAction(bytes32 decisionId);
    error PayloadMismatch(bytes32 decisionId);
    error NotApprover(uint256 agentId, address caller);
    error InvalidConfirmation(bytes32 decisionId, address approver);
    error SelfConfirmation(uint256 agentId);

    /// @notice Records a certified verdict, and executes it if asked to and allowed. Only the ledger calls it.
    /// @dev The ledger has found the agent active, and passes on its `epoch` and `transfers`.
    function decide(uint256 agentId, uint32 epoch, uint32 transfers, Verdict calldata verdict, bool andExecute)
        external;

    /// @notice Executes an approved action, or holds it for good if it no longer fits the policy.
    function execute(bytes32 decisionId, Action calldata action, Bound[] calldata bounds) external;

    /// @notice Executes an open decision on the approver's word. It keeps to its bounds and uses no budget.
    /// @param signature The approver's EIP-712 `Confirmation`, or empty if the approver is the caller.
    function confirm(
        bytes32 decisionId,
        Action calldata action,
        Bound[] calldata bounds,
        bytes calldata signature
    ) external;

    /// @notice Cancels an open decision. The owner and the approver may.
    function cancel(bytes32 decisionId) external;

    /// @notice The latest attempt, with its live status; all zero if there is none.
    function getDecision(bytes32 decisionId) external view returns (Decision memory);

    /// @notice The live status: an open decision is `Cancelled` by a new epoch and `Expired` by its deadline.
    function statusOf(bytes32 decisionId) external view returns (Status);

    /// @notice What the approver must sign to confirm the latest attempt.
    function confirmationDigest(bytes32 decisionId, Action calldata action, Bound[] calldata bounds)
        external
        view
        returns (bytes32);

    /// @notice The one contract that may record verdicts.
    function ledger() external view returns (address);
}
