// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title ENSIP-10: a resolver that answers for every name under its own
interface IExtendedResolver {
    /// @notice Gives what the resolver call in `data` returns for `name`, which is in DNS wire format.
    function resolve(bytes calldata name, bytes calldata data) external view returns (bytes memory);
}
