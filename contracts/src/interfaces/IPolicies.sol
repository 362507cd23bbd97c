// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Action, Bound} from "./Types.sol";

/// @title What an owner lets an agent do unattended
interface IPolicies {
    /// @notice Why an action waits for the approver.
    enum Hold {
        None,
        Flagged,
        NotListed,
        NoBudget,
        OverDecisionLimit,
        OverPeriodBudget,
        PayeeNotListed,
        StandingApproval,
        NftTransfer,
        ProtectedTarget
    }

    /// @dev Limits are inclusive. `period` is in seconds.
    struct Budget {
        address asset;
        uint128 perDecision;
        uint128 perPeriod;
        uint32 period;
    }

    struct Call {
        address target;
        bytes4 selector;
    }

    /// @dev `approver` is a human agent's ID, or 0 for the owner.
    struct Policy {
        Budget[] budgets;
        bool anyPayee;
        address[] payees;
        Call[] calls;
        uint256 approver;
    }

    event PolicySet(uint256 indexed agentId, Policy policy);

    error TooManyBudgets(uint256 count, uint256 max);
    error DuplicateBudget(address asset);
    error ZeroPeriod(address asset);
    error InvalidApprover(uint256 approver);
    error InvalidBounds(uint256 index);

    /// @notice Replaces the policy. What was spent in an open window stays spent.
    function setPolicy(uint256 agentId, Policy calldata policy) external;

    /// @notice The policy, which is empty after a transfer.
    function getPolicy(uint256 agentId) external view returns (Policy memory);

    /// @notice What was spent unattended in the open window, and when that ends. Zeros if none is open.
    function spentOf(uint256 agentId, address asset) external view returns (uint128 spent, uint40 windowEnd);

    /// @notice What the policy would do with an action now, taking the worst that its bounds allow.
    function preview(uint256 agentId, Action calldata action, Bound[] calldata bounds)
        external
        view
        returns (Hold);

    /// @notice Who confirms held decisions. The ID and epoch are 0 when that is the owner.
    function approverOf(uint256 agentId)
        external
        view
        returns (address holder, uint256 humanId, uint32 humanEpoch);
}
