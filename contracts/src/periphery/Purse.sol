// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC1271} from "@openzeppelin/contracts/interfaces/IERC1271.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {IPurchases} from "./interfaces/IPurchases.sol";

/// @title Holds the price of one purchase
/// @notice `Purchases` makes a clone of it for each, and keeps all the state.
contract Purse is IERC1271 {
    IPurchases private immutable _purchases = IPurchases(msg.sender);

    error NotPurchases(address caller);

    /// @notice Makes a refund. Only `Purchases` may call it.
    function send(IERC20 token, address to, uint256 amount) external {
        require(msg.sender == address(_purchases), NotPurchases(msg.sender));
        SafeERC20.safeTransfer(token, to, amount);
    }

    /// @inheritdoc IERC1271
    function isValidSignature(bytes32 digest, bytes calldata signature) external view returns (bytes4) {
        return _purchases.accepts(address(this), digest, signature) ? this.isValidSignature.selector : bytes4(0);
    }
}
