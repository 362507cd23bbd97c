// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {LowLevelCall} from "@openzeppelin/contracts/utils/LowLevelCall.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {ETH} from "../interfaces/Types.sol";

/// @title Reads balances of ETH and tokens alike
library Balances {
    error BalanceUnreadable(address asset);

    /// @notice An address with no code holds nothing for anyone. A token that will not answer reverts, since
    /// taking that for zero would hide a loss.
    function read(address asset, address holder) internal view returns (uint256) {
        if (asset == ETH) return holder.balance;
        (bool success, bytes32 balance,) =
            LowLevelCall.staticcallReturn64Bytes(asset, abi.encodeCall(IERC20.balanceOf, (holder)));
        if (success && LowLevelCall.returnDataSize() >= 32) return uint256(balance);
        require(asset.code.length == 0, BalanceUnreadable(asset));
        return 0;
    }

    /// @notice How far a balance has moved since it was `before`.
    function movedSince(address asset, address holder, uint256 before) internal view returns (int256) {
        uint256 current = read(asset, holder);
        return current < before ? -SafeCast.toInt256(before - current) : SafeCast.toInt256(current - before);
    }
}
