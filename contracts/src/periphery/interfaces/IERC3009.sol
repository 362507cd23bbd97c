// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title What `Purchases` reads of a token that has EIP-3009's transfers with authorization
interface IERC3009 {
    /// @notice Whether the nonce has been used or cancelled.
    function authorizationState(address authorizer, bytes32 nonce) external view returns (bool);

    /// @notice The hash of the token's EIP-712 domain.
    function DOMAIN_SEPARATOR() external view returns (bytes32); // solhint-disable-line func-name-mixedcase
}
