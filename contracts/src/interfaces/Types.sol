// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

// Balances, budgets and bounds name ETH by this address.
address constant ETH = address(0);

/// @notice One call from an agent's account. A zero `target` means that there is no action.
/// @dev `target` may spend `allowance` of `allowanceToken` during the call, and none after it.
struct Action {
    address target;
    uint256 value;
    bytes data;
    address allowanceToken;
    uint256 allowance;
}

/// @notice The range, inclusive, in which the account's balance of `asset` may move.
/// @dev A list of bounds is strictly ascending by asset.
struct Bound {
    address asset;
    int256 min;
    int256 max;
}

/// @notice What a committee certifies about a proposal.
/// @dev `attempt` starts at 1. `needsHuman` makes an approval wait whatever the policy says.
struct Verdict {
    bytes32 key;
    uint32 attempt;
    bool approved;
    bool needsHuman;
    uint40 deadline;
    Action action;
    Bound[] bounds;
}

/// @notice A secp256k1 point, compressed.
struct GroupKey {
    uint256 x;
    uint8 yParity;
}

/// @notice An RFC 9591 FROST(secp256k1, SHA-256) signature, with its commitment uncompressed.
struct Signature {
    uint256 rx;
    uint256 ry;
    uint256 z;
}
