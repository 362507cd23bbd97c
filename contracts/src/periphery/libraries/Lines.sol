// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {LowLevelCall} from "@openzeppelin/contracts/utils/LowLevelCall.sol";
import {IRoles} from "../interfaces/IRoles.sol";
import {IRuns, Line} from "../interfaces/IRuns.sol";

/// @title Adds up lines, and pays them
/// @dev Tokens go straight from payer to payee, so no rounding or fee leaves any behind. A failure names its line.
library Lines {
    uint8 private constant CALL = 0;

    /// @notice Sends each line its ETH.
    function sendEth(Line[] calldata lines) internal {
        for (uint256 i; i < lines.length; ++i) {
            Line calldata line = lines[i];
            if (!LowLevelCall.callNoReturn(line.payee, line.amount, "")) _fail(line);
        }
    }

    /// @notice Pays each line out of the allowance that `payer` gave this contract.
    function pull(Line[] calldata lines, address token, address payer) internal {
        for (uint256 i; i < lines.length; ++i) {
            (, address payee, uint256 amount) = unsafeAt(lines, i);
            if (!SafeERC20.trySafeTransferFrom(IERC20(token), payer, payee, amount)) _fail(lines[i]);
        }
    }

    /// @notice Has the wallet behind `roles` transfer each line, so that the role's own conditions see every one.
    function transferAs(Line[] calldata lines, address token, IRoles roles, bytes32 roleKey) internal {
        for (uint256 i; i < lines.length; ++i) {
            Line calldata line = lines[i];
            bytes memory data = abi.encodeCall(IERC20.transfer, (line.payee, line.amount));
            try roles.execTransactionWithRoleReturnData(token, 0, data, CALL, roleKey, false) returns (
                bool success, bytes memory result
            ) {
                bool paid = success && (result.length == 0 || abi.decode(result, (bool)));
                require(paid, IRuns.PaymentFailed(line.key, result));
            } catch {
                _fail(line);
            }
        }
    }

    /// @notice The sum of the amounts.
    function total(Line[] calldata lines) internal pure returns (uint256 sum) {
        for (uint256 i; i < lines.length; ++i) {
            sum += lines[i].amount;
        }
    }

    /// @notice The fields of `lines[index]`, for a caller that has checked the index.
    function unsafeAt(Line[] calldata lines, uint256 index)
        internal
        pure
        returns (bytes32 key, address payee, uint256 amount)
    {
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            let line := add(lines.offset, mul(index, 96))
            key := calldataload(line)
            payee := calldataload(add(line, 32))
            amount := calldataload(add(line, 64))
            if shr(160, payee) { revert(0, 0) }
        }
    }

    function _fail(Line calldata line) private pure {
        revert IRuns.PaymentFailed(line.key, LowLevelCall.returnData());
    }
}
