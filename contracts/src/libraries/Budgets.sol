// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IPolicies} from "../interfaces/IPolicies.sol";
import {ETH} from "../interfaces/Types.sol";

/// @title An agent's budgets, and what it has spent of them
/// @notice A window opens at the first spend after the last one ended, and its end is then fixed. No edit
/// to the budgets touches a window, so none resets what was spent.
library Budgets {
    /// @dev An asset has a budget while its `period` is not zero.
    struct Line {
        uint128 perDecision;
        uint128 perPeriod;
        uint32 period;
        uint40 windowEnd;
        uint128 spent;
    }

    struct Book {
        address[] assets;
        mapping(address asset => Line) lines;
    }

    /// @notice Every execution reads the balance of every budgeted asset, so they are few.
    uint256 internal constant MAX = 16;

    /// @notice Replaces the budgets.
    /// @return tokens How many are not for ETH. The caller keeps that, in a slot that it reads anyway.
    function write(Book storage book, IPolicies.Budget[] calldata budgets) internal returns (uint8 tokens) {
        require(budgets.length <= MAX, IPolicies.TooManyBudgets(budgets.length, MAX));
        for (uint256 i; i < book.assets.length; ++i) {
            book.lines[book.assets[i]].period = 0;
        }
        delete book.assets;

        for (uint256 i; i < budgets.length; ++i) {
            IPolicies.Budget calldata budget = budgets[i];
            address asset = budget.asset;
            require(budget.period != 0, IPolicies.ZeroPeriod(asset));
            require(!has(book, asset), IPolicies.DuplicateBudget(asset));
            Line storage line = book.lines[asset];
            (line.perDecision, line.perPeriod) = (budget.perDecision, budget.perPeriod);
            line.period = budget.period;
            book.assets.push(asset);
            if (asset != ETH) ++tokens;
        }
    }

    /// @notice Adds to what was spent. The caller has made sure that `amount` fits, with `judge`.
    function charge(Book storage book, address asset, uint128 amount) internal {
        Line storage line = book.lines[asset];
        if (block.timestamp < line.windowEnd) line.spent += amount;
        else (line.spent, line.windowEnd) = (amount, uint40(block.timestamp) + line.period);
    }

    /// @notice Whether `amount` of `asset` may be spent now.
    function judge(Book storage book, address asset, uint256 amount) internal view returns (IPolicies.Hold) {
        Line storage line = book.lines[asset];
        (uint32 period, uint40 windowEnd, uint256 spent) = (line.period, line.windowEnd, line.spent);
        (uint256 perDecision, uint256 perPeriod) = (line.perDecision, line.perPeriod);
        if (period == 0) return IPolicies.Hold.NoBudget;
        if (amount > perDecision) return IPolicies.Hold.OverDecisionLimit;
        if (block.timestamp < windowEnd) amount += spent;
        return amount > perPeriod ? IPolicies.Hold.OverPeriodBudget : IPolicies.Hold.None;
    }

    /// @notice The budgets, as they were written.
    function read(Book storage book) internal view returns (IPolicies.Budget[] memory budgets) {
        budgets = new IPolicies.Budget[](book.assets.length);
        for (uint256 i; i < budgets.length; ++i) {
            address asset = book.assets[i];
            Line storage line = book.lines[asset];
            budgets[i] = IPolicies.Budget(asset, line.perDecision, line.perPeriod, line.period);
        }
    }

    /// @notice What was spent in the open window and when it ends, or zeros.
    function openWindow(Book storage book, address asset) internal view returns (uint128 spent, uint40 end) {
        Line storage line = book.lines[asset];
        if (block.timestamp < line.windowEnd) return (line.spent, line.windowEnd);
    }

    /// @notice Whether `asset` has a budget.
    function has(Book storage book, address asset) internal view returns (bool) {
        return book.lines[asset].period != 0;
    }
}
