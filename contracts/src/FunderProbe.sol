// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Proxy} from "@openzeppelin/contracts/proxy/Proxy.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Action} from "./interfaces/Types.sol";
import {IMandates} from "./periphery/interfaces/IMandates.sol";
import {Line} from "./periphery/interfaces/IRuns.sol";

/// @title Stands in for a funder in a simulation, so that a run can be shown before the funder has approved it
/// @notice Never deployed. A state override puts it at the funder's address, and the funder's code at `DISPLACED`.
contract FunderProbe is Proxy {
    address private constant DISPLACED = address(uint160(uint56(bytes7("Funders"))));

    /// @notice Does what a funder does to let a `payFrom` action through: approves it, and allows its total.
    function approveAsFunder(Action calldata action) external {
        (uint256 agentId,, address token, Line[] memory lines) =
            abi.decode(action.data[4:], (uint256, address, address, Line[]));
        IMandates(action.target).approveRun(agentId, address(this), token, lines, type(uint40).max, "");
        uint256 total;
        for (uint256 i; i < lines.length; ++i) {
            total += lines[i].amount;
        }
        SafeERC20.forceApprove(IERC20(token), action.target, total);
    }

    function _implementation() internal pure override returns (address) {
        return DISPLACED;
    }
}
