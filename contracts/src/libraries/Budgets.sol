// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IPolicies} from "../interfaces/IPolicies.sol";

/// @title An agent's budgets, and what it has spent of them
/// @notice A window opens at the first spend after the last one ended, and its end is then fixed. Spending
/// is kept apart from the budgets, so no edit to them resets it.
library Budgets {
    struct Limit {
        address asset;
        uint32 period;
        uint128 perDecision;
        uint128 perPeriod;
    }

    struct Window {
        uint128 spent;
        uint40 end;
    }

    struct Book {
        mapping(uint256 index => Limit) limits;
        mapping(address asset => Window) windows;
    }

    /// @notice Every execution reads the balance of every budgeted asset, so they are few.
    uint256 internal constant MAX = 16;

    /// @notice Writes `budgets` over the first limits. The caller keeps their count.
    function write(Book storage book, IPolicies.Budget[] calldata budgets) internal {
        require(budgets.length <= MAX, IPolicies.TooManyBudgets(budgets.length, MAX));
        for (uint256 i; i < budgets.length; ++i) {
            IPolicies.Budget calldata budget = budgets[i];
            require(budget.period != 0, IPolicies.ZeroPeriod(budget.asset));
            require(indexOf(book, i, budget.asset) == i, IPolicies.DuplicateBudget(budget.asset));
            book.limits[i] = Limit(budget.asset, budget.period, budget.perDecision, budget.perPeriod);
        }
    }

    /// @notice Adds to what was spent. The caller has made sure that `amount` fits, with `judge`.
    function charge(Book storage book, uint256 index, uint128 amount) internal {
        Limit storage limit = book.limits[index];
        Window storage window = book.windows[limit.asset];
        if (block.timestamp < window.end) window.spent += amount;
        else (window.spent, window.end) = (amount, uint40(block.timestamp) + limit.period);
    }

    /// @notice Whether the first `count` limits allow `amount` of `asset` to be spent now.
    function judge(Book storage book, uint256 count, address asset, uint256 amount)
        internal
        view
        returns (IPolicies.Hold)
    {
        uint256 index = indexOf(book, count, asset);
        if (index == count) return IPolicies.Hold.NoBudget;
        Limit storage limit = book.limits[index];
        if (amount > limit.perDecision) return IPolicies.Hold.OverDecisionLimit;
        (uint128 spent,) = openWindow(book, asset);
        return spent + amount > limit.perPeriod ? IPolicies.Hold.OverPeriodBudget : IPolicies.Hold.None;
    }

    /// @notice What was spent in the open window and when it ends, or zeros.
    function openWindow(Book storage book, address asset) internal view returns (uint128 spent, uint40 end) {
        Window storage window = book.windows[asset];
        if (block.timestamp < window.end) return (window.spent, window.end);
    }

    /// @notice Where `asset` is among the first `count` limits, or `count`.
    function indexOf(Book storage book, uint256 count, address asset) internal view returns (uint256 index) {
        while (index < count && book.limits[index].asset != asset) ++index;
    }
}
