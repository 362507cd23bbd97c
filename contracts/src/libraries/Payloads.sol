// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC1155} from "@openzeppelin/contracts/token/ERC1155/IERC1155.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {Action, ETH} from "../interfaces/Types.sol";

/// @title Reads what an action says that it does
/// @dev It goes by selector alone, so padding or dirtying the arguments never changes the kind of a call.
library Payloads {
    /// @notice What a plain payment sends, and to whom.
    struct Payment {
        address asset;
        address payee;
        uint256 amount;
    }

    address private constant PERMIT2 = 0x000000000022D473030F116dDEE9F6B43aC78BA3;

    /// @notice Whether the action sends ETH with no data, or is an ERC-20 `transfer` in its one exact
    /// encoding, and does nothing else.
    function asPayment(Action calldata action) internal pure returns (bool isPayment, Payment memory payment) {
        bytes calldata data = action.data;
        if (action.allowance != 0) return (false, payment);
        if (data.length == 0) return (true, Payment(ETH, action.target, action.value));
        if (data.length != 68 || bytes4(data) != IERC20.transfer.selector || action.value != 0) {
            return (false, payment);
        }
        (uint256 payee, uint256 amount) = abi.decode(data[4:], (uint256, uint256));
        if (payee > type(uint160).max) return (false, payment);
        return (true, Payment(action.target, address(uint160(payee)), amount));
    }

    /// @notice Whose balance of `action.target` a token transfer of more than zero must lower, or zero.
    function senderOf(Action calldata action, address account) internal pure returns (address) {
        bytes calldata data = action.data;
        bytes4 selector = bytes4(data);
        if (selector == IERC20.transferFrom.selector) {
            return _argument(data, 2) == 0 ? address(0) : address(uint160(_argument(data, 0)));
        }
        return isTokenTransfer(selector) && _argument(data, 1) != 0 ? account : address(0);
    }

    /// @notice Whether the call sends the caller's fungible tokens to its first argument.
    function isTokenTransfer(bytes4 selector) internal pure returns (bool) {
        return selector == IERC20.transfer.selector
            || selector == bytes4(keccak256("transferAndCall(address,uint256)"))
            || selector == bytes4(keccak256("transferAndCall(address,uint256,bytes)"))
            || selector == bytes4(keccak256("send(address,uint256,bytes)"));
    }

    /// @notice Whether the call may move an NFT. ERC-20's `transferFrom` cannot be told from ERC-721's.
    function isNftTransfer(bytes4 selector) internal pure returns (bool) {
        return selector == IERC721.transferFrom.selector
            || selector == bytes4(keccak256("safeTransferFrom(address,address,uint256)"))
            || selector == bytes4(keccak256("safeTransferFrom(address,address,uint256,bytes)"))
            || selector == IERC1155.safeTransferFrom.selector || selector == IERC1155.safeBatchTransferFrom.selector
            || selector == bytes4(keccak256("transferFromAndCall(address,address,uint256)"))
            || selector == bytes4(keccak256("transferFromAndCall(address,address,uint256,bytes)"))
            || selector == bytes4(keccak256("transfer(address,uint256,uint256)"))
            || selector == bytes4(keccak256("transferFrom(address,address,uint256,uint256)"));
    }

    /// @notice Whether the call lets someone move the caller's assets after it has returned.
    function isStandingApproval(address target, bytes4 selector) internal pure returns (bool) {
        return target == PERMIT2 || selector == IERC20.approve.selector
            || selector == IERC721.setApprovalForAll.selector
            || selector == bytes4(keccak256("increaseAllowance(address,uint256)"))
            || selector == bytes4(keccak256("increaseApproval(address,uint256)"))
            || selector == bytes4(keccak256("approveAndCall(address,uint256)"))
            || selector == bytes4(keccak256("approveAndCall(address,uint256,bytes)"))
            || selector == bytes4(keccak256("authorizeOperator(address)"))
            || selector == bytes4(keccak256("setOperator(address,bool)"))
            || selector == bytes4(keccak256("approve(address,uint256,uint256)"))
            || selector == bytes4(keccak256("approve(address,address,uint160,uint48)"));
    }

    /// @dev Short data reads as zeros, as it does to a contract that does not check its length.
    function _argument(bytes calldata data, uint256 index) private pure returns (uint256) {
        uint256 start = 4 + 32 * index;
        return data.length > start ? uint256(bytes32(data[start:])) : 0;
    }
}
