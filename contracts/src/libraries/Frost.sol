// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {GroupKey, Signature} from "../interfaces/Types.sol";

/// @title Verifies RFC 9591 FROST(secp256k1, SHA-256) signatures
/// @dev The curve arithmetic is `ecrecover`'s, so the cost is the same at any committee size.
library Frost {
    uint256 private constant P = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEFFFFFC2F;
    uint256 private constant N = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141;

    /// @dev The challenge's domain tag followed by its length, as RFC 9380 appends it.
    bytes30 private constant TAG = "FROST-secp256k1-SHA256-v1chal\x1d";

    /// @notice Whether `key` is on the curve, with an x that `ecrecover` accepts.
    function isValidKey(GroupKey memory key) internal view returns (bool) {
        // Euler's criterion: x is on the curve when x³ + 7 is a square.
        return key.yParity < 2 && key.x != 0 && key.x < N && Math.modExp(_curve(key.x), (P - 1) / 2, P) == 1;
    }

    /// @notice Whether z·G = R + c·key, where c is the challenge for `message`.
    function verify(GroupKey memory key, bytes memory message, Signature memory sig)
        internal
        pure
        returns (bool)
    {
        if (sig.z >= N || sig.rx >= P || sig.ry >= P) return false;
        if (mulmod(sig.ry, sig.ry, P) != _curve(sig.rx)) return false;

        uint256 c = _challenge(key, message, sig);
        // ecrecover(h, v, r, s) is the address of (s·Q - h·G) / r, where Q is the point with x = r.
        // With Q = key, h = -z·r and s = -c·r, that point is z·G - c·key.
        address recovered = ecrecover(
            bytes32(N - mulmod(sig.z, key.x, N)),
            27 + key.yParity,
            bytes32(key.x),
            bytes32(N - mulmod(c, key.x, N))
        );
        return recovered != address(0)
            && recovered == address(uint160(uint256(keccak256(abi.encode(sig.rx, sig.ry)))));
    }

    /// @dev H2: RFC 9380's `expand_message_xmd` of R, the key and the message to 48 bytes, reduced.
    function _challenge(GroupKey memory key, bytes memory message, Signature memory sig)
        private
        pure
        returns (uint256)
    {
        bytes memory points = abi.encodePacked(uint8(2 + (sig.ry & 1)), sig.rx, 2 + key.yParity, key.x);
        bytes32 b0 = sha256(abi.encodePacked(uint256(0), uint256(0), points, message, hex"003000", TAG));
        bytes32 b1 = sha256(abi.encodePacked(b0, uint8(1), TAG));
        bytes32 b2 = sha256(abi.encodePacked(b0 ^ b1, uint8(2), TAG));
        return addmod(mulmod(uint256(b1), 1 << 128, N), uint256(b2) >> 128, N);
    }

    function _curve(uint256 x) private pure returns (uint256) {
        return addmod(mulmod(mulmod(x, x, P), x, P), 7, P);
    }
}
