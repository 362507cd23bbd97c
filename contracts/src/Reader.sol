// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title Makes many view calls in one `eth_call`
/// @notice Never deployed. A state override puts it at a spare address, so it is there on every chain.
contract Reader {
    struct Call {
        address target;
        bytes data;
    }

    struct Result {
        bool success;
        bytes data;
    }

    /// @notice What each call returns or reverts with.
    function read(Call[] calldata calls) external view returns (Result[] memory results) {
        results = new Result[](calls.length);
        for (uint256 i; i < calls.length; ++i) {
            // solhint-disable-next-line avoid-low-level-calls
            (results[i].success, results[i].data) = calls[i].target.staticcall(calls[i].data);
        }
    }
}
