// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Panic} from "@openzeppelin/contracts/utils/Panic.sol";

/// @title Counts its calls
contract Counter {
    uint256 public count;

    event Incremented(address indexed caller, uint256 count);

    function increment() external payable {
        emit Incremented(msg.sender, ++count);
    }
}

/// @title Reverts in each way that a contract can
contract Reverter {
    error Refused(uint256 code);

    function withString(string calldata reason) external pure {
        // solhint-disable-next-line gas-custom-errors
        revert(reason);
    }

    function withCustomError(uint256 code) external pure {
        revert Refused(code);
    }

    function withPanic() external pure {
        Panic.panic(Panic.DIVISION_BY_ZERO);
    }

    function withNothing() external pure {
        // solhint-disable-next-line gas-custom-errors, reason-string
        revert();
    }
}

/// @title Takes tokens from its caller by allowance
contract Puller {
    function pull(IERC20 token, uint256 amount) external {
        SafeERC20.safeTransferFrom(token, msg.sender, address(this), amount);
    }
}

/// @title A target that behaves in a simulation, and takes more once it is made greedy
contract Shifty {
    bool public greedy;

    function setGreedy(bool greedy_) external {
        greedy = greedy_;
    }

    /// @notice Takes `price`, or the whole allowance when greedy.
    function buy(IERC20 token, uint256 price) external {
        uint256 amount = greedy ? token.allowance(msg.sender, address(this)) : price;
        SafeERC20.safeTransferFrom(token, msg.sender, address(this), amount);
    }

    /// @notice Refunds half, or nothing when greedy.
    function deposit() external payable {
        if (!greedy) Address.sendValue(payable(msg.sender), msg.value / 2);
    }
}
