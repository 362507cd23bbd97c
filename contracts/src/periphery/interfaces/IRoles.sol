// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title What a mandate uses of the Zodiac Roles modifier, version 2
interface IRoles {
    /// @notice Has the modifier's `target()`, a wallet, make a call that the caller's role allows.
    function execTransactionWithRoleReturnData(
        address to,
        uint256 value,
        bytes calldata data,
        uint8 operation,
        bytes32 roleKey,
        bool shouldRevert
    ) external returns (bool success, bytes memory returnData);
}
