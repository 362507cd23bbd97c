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

    /// @dev Balances that are read once before the call and once after, for bounds and budgets both: the first
    /// `count` assets, of which the bounded ones come first.
    struct Watch {
        uint256 count;
        address[] assets;
        uint256[] before;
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
        Watch memory watch = _watch(rules, account, bounds);
        address mustFall = _call(account, action, watch);

        for (uint256 i; i < watch.count; ++i) {
            address asset = watch.assets[i];
            int256 moved = Balances.movedSince(asset, account, watch.before[i]);
            require(moved < 0 || asset != mustFall || asset == ETH, NothingMoved(asset));
            _requireWithin(bounds, i, asset, moved);
            if (unattended && moved < 0) rules.book.charge(asset, SafeCast.toUint128(uint256(-moved)));
        }
    }

    /// @return mustFall A watched token that the action transfers, which the caller must see leave; or zero.
    function _call(address account, Action calldata action, Watch memory watch) private returns (address mustFall) {
        address target = action.target;
        address sender = Payloads.senderOf(action, account);
        if (sender == account && _contains(watch, target)) {
            _callWithAllowance(account, action);
            return target;
        }

        uint256 before = sender == address(0) ? 0 : Balances.read(target, sender);
        _callWithAllowance(account, action);
        if (sender != address(0)) require(Balances.read(target, sender) < before, NothingMoved(target));
        // A call to an address with no code succeeds whatever it asks for.
        else if (action.value == 0 && action.data.length != 0) require(target.code.length != 0, TargetHasNoCode(target));
    }

    function _callWithAllowance(address account, Action calldata action) private {
        uint256 allowance = action.allowance;
        if (allowance != 0) _approve(account, action, allowance);
        IERC6551Executable(account).execute(action.target, action.value, action.data, 0);
        if (allowance != 0) _approve(account, action, 0);
    }

    function _approve(address account, Action calldata action, uint256 amount) private {
        address token = action.allowanceToken;
        bytes memory result =
            IERC6551Executable(account).execute(token, 0, abi.encodeCall(IERC20.approve, (action.target, amount)), 0);
        require(result.length == 0 ? token.code.length != 0 : abi.decode(result, (bool)), AllowanceFailed(token));
    }

    /// @dev Every bounded asset, ETH and every budgeted token, once each.
    function _watch(Rules storage rules, address account, Bound[] calldata bounds)
        private
        view
        returns (Watch memory watch)
    {
        uint256 unwatched = rules.tokenCount;
        uint256 most = bounds.length + 1 + unwatched;
        watch = Watch(0, new address[](most), new uint256[](most));
        for (uint256 i; i < bounds.length; ++i) {
            address asset = bounds[i].asset;
            _add(watch, asset, account);
            // No asset is bounded twice, so none is counted twice.
            if (asset != ETH && rules.book.has(asset)) --unwatched;
        }
        if (!_contains(watch, ETH)) _add(watch, ETH, account);

        // An honest committee bounds every budgeted token, and then their list is never read.
        for (uint256 i; unwatched != 0; ++i) {
            address asset = rules.book.assets[i];
            if (_contains(watch, asset)) continue;
            _add(watch, asset, account);
            --unwatched;
        }
    }

    function _add(Watch memory watch, address asset, address account) private view {
        uint256 index = watch.count++;
        (watch.assets[index], watch.before[index]) = (asset, Balances.read(asset, account));
    }

    function _contains(Watch memory watch, address asset) private pure returns (bool) {
        for (uint256 i; i < watch.count; ++i) {
            if (watch.assets[i] == asset) return true;
        }
        return false;
    }

    /// @dev Without a bound, a balance may not fall.
    function _requireWithin(Bound[] calldata bounds, uint256 index, address asset, int256 moved) private pure {
        (int256 min, int256 max) = (0, type(int256).max);
        if (index < bounds.length) {
            Bound calldata bound = bounds[index];
            (min, max) = (bound.min, bound.max);
        }
        require(min <= moved && moved <= max, OutOfBounds(asset, moved, min, max));
    }
}
