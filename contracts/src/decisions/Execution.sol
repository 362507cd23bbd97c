// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {IERC6551Executable} from "erc6551/interfaces/IERC6551Executable.sol";
import {Action, Bound, ETH} from "../interfaces/Types.sol";
import {Balances} from "../libraries/Balances.sol";
import {Budgets} from "../libraries/Budgets.sol";
import {Payloads} from "../libraries/Payloads.sol";
import {Policies} from "./Policies.sol";

/// @title Runs an action, and judges it by what it did to the account's balances
abstract contract Execution is Policies {
    using Budgets for Budgets.Book;

    /// @dev A balance that is read once before the call and once after, for bounds and budgets both.
    struct Watch {
        address asset;
        int256 min;
        int256 max;
        uint256 before;
    }

    error OutOfBounds(address asset, int256 moved, int256 min, int256 max);
    error NothingMoved(address token);
    error TargetHasNoCode(address target);
    error AllowanceFailed(address token);

    /// @param unattended Whether the outflow is charged to the budgets. If so, `_judge` must have allowed it.
    function _run(
        Rules storage rules,
        address account,
        Action calldata action,
        Bound[] calldata bounds,
        bool unattended
    ) internal {
        Watch[] memory watches = _watch(rules, account, bounds);
        _callAndRequireEffect(account, action);

        for (uint256 i; i < watches.length; ++i) {
            Watch memory watch = watches[i];
            if (i != 0 && watch.asset == ETH) break;
            int256 moved = Balances.movedSince(watch.asset, account, watch.before);
            require(watch.min <= moved && moved <= watch.max, OutOfBounds(watch.asset, moved, watch.min, watch.max));
            if (unattended && moved < 0) _charge(rules, watch.asset, uint256(-moved));
        }
    }

    function _charge(Rules storage rules, address asset, uint256 amount) private {
        rules.book.charge(rules.book.indexOf(rules.budgetCount, asset), SafeCast.toUint128(amount));
    }

    function _callAndRequireEffect(address account, Action calldata action) private {
        address target = action.target;
        address sender = Payloads.senderOf(action, account);
        uint256 before = sender == address(0) ? 0 : Balances.read(target, sender);

        if (action.allowance != 0) _approve(account, action, action.allowance);
        IERC6551Executable(account).execute(target, action.value, action.data, 0);
        if (action.allowance != 0) _approve(account, action, 0);

        if (sender != address(0)) require(Balances.read(target, sender) < before, NothingMoved(target));
        // A call to an address with no code succeeds whatever it asks for.
        else if (action.value == 0 && action.data.length != 0) require(target.code.length != 0, TargetHasNoCode(target));
    }

    function _approve(address account, Action calldata action, uint256 amount) private {
        address token = action.allowanceToken;
        bytes memory result =
            IERC6551Executable(account).execute(token, 0, abi.encodeCall(IERC20.approve, (action.target, amount)), 0);
        require(result.length == 0 ? token.code.length != 0 : abi.decode(result, (bool)), AllowanceFailed(token));
    }

    /// @dev ETH first, then each bounded or budgeted token once, then unused places. Without a bound, a
    /// balance may not fall.
    function _watch(Rules storage rules, address account, Bound[] calldata bounds)
        private
        view
        returns (Watch[] memory watches)
    {
        uint256 budgets = rules.budgetCount;
        watches = new Watch[](1 + bounds.length + budgets);
        uint256 count;
        if (bounds.length == 0 || bounds[0].asset != ETH) watches[count++].max = type(int256).max;
        for (uint256 i; i < bounds.length; ++i) {
            Watch memory watch = watches[count++];
            (watch.asset, watch.min, watch.max) = (bounds[i].asset, bounds[i].min, bounds[i].max);
        }
        for (uint256 i; i < budgets; ++i) {
            address asset = rules.book.limits[i].asset;
            if (_isWatched(watches, count, asset)) continue;
            Watch memory watch = watches[count++];
            (watch.asset, watch.max) = (asset, type(int256).max);
        }
        for (uint256 i; i < count; ++i) {
            watches[i].before = Balances.read(watches[i].asset, account);
        }
    }

    function _isWatched(Watch[] memory watches, uint256 count, address asset) private pure returns (bool) {
        for (uint256 i; i < count; ++i) {
            if (watches[i].asset == asset) return true;
        }
        return false;
    }
}
