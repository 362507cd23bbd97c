// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title A hash set of addresses in memory
/// @dev Linear probing. Zero marks a free place, so it is never a member, and over half the places stay free.
/// It is in assembly because every line pays for it twice.
library Payees {
    /// @notice The set of these addresses.
    function toSet(address[] memory payees) internal pure returns (address[] memory set) {
        set = new address[](2 * payees.length + 1);
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            let size := mul(mload(set), 32)
            let first := add(set, 32)
            for { let from := add(payees, mul(mload(payees), 32)) } gt(from, payees) { from := sub(from, 32) } {
                let payee := mload(from)
                let place := mulmod(payee, 32, size)
                for {} mload(add(first, place)) {} { place := addmod(place, 32, size) }
                mstore(add(first, place), payee)
            }
        }
    }

    /// @notice Whether a set that `toSet` made has `payee`.
    function has(address[] memory set, address payee) internal pure returns (bool found) {
        uint256 wanted = uint160(payee);
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            let size := mul(mload(set), 32)
            let first := add(set, 32)
            for { let place := mulmod(wanted, 32, size) } mload(add(first, place)) { place := addmod(place, 32, size) } {
                found := eq(mload(add(first, place)), wanted)
                if found { break }
            }
        }
    }
}
