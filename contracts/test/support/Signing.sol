// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {GroupKey, Signature} from "../../src/interfaces/Types.sol";
import {VM} from "./Vm.sol";

/// @title Signs as wallets and committees do, sharing no code with the contracts that verify
library Signing {
    struct KeyPair {
        uint256 secret;
        uint256 x;
        uint256 y;
    }

    uint256 internal constant P = 2 ** 256 - 2 ** 32 - 977;
    uint256 internal constant N = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141;

    function groupKey(uint256 seed) internal view returns (GroupKey memory) {
        KeyPair memory key = _keyPair(seed);
        return GroupKey(key.x, uint8(key.y % 2));
    }

    /// @dev FROST's aggregate is a Schnorr signature under the group's secret, so one signer can make it.
    function schnorr(uint256 seed, bytes32 digest) internal view returns (Signature memory) {
        KeyPair memory key = _keyPair(seed);
        KeyPair memory nonce = _keyPair(uint256(keccak256(abi.encode(seed, digest))));
        uint256 c = _hashToScalar(bytes.concat(_compress(nonce), _compress(key), digest));
        return Signature(nonce.x, nonce.y, addmod(nonce.secret, mulmod(c, key.secret, N), N));
    }

    function yOf(uint256 x, uint256 parity) internal view returns (uint256 y) {
        y = Math.modExp(addmod(Math.modExp(x, 3, P), 7, P), (P + 1) / 4, P);
        return y % 2 == parity ? y : P - y;
    }

    function ecdsa(uint256 key, bytes32 digest) internal pure returns (bytes memory) {
        (uint8 v, bytes32 r, bytes32 s) = VM.sign(key, digest);
        return abi.encodePacked(r, s, v);
    }

    function domain(string memory name, address verifier) internal view returns (bytes32) {
        return keccak256(
            abi.encode(
                keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)"),
                keccak256(bytes(name)),
                keccak256("1"),
                block.chainid,
                verifier
            )
        );
    }

    /// @notice The EIP-712 digest of an encoded struct in Quorate's domain.
    function typed(address verifier, bytes memory encoded) internal view returns (bytes32) {
        return typed(domain("Quorate", verifier), encoded);
    }

    function typed(bytes32 separator, bytes memory encoded) internal pure returns (bytes32) {
        return keccak256(bytes.concat(hex"1901", separator, keccak256(encoded)));
    }

    /// @dev No cheatcode multiplies points, but ECDSA does: r is the x of k·G, and with a private key
    /// of 1 the nonce k is (digest + r) / s.
    function _keyPair(uint256 seed) private view returns (KeyPair memory) {
        (uint8 v, bytes32 r, bytes32 s) = VM.sign(1, bytes32(seed));
        uint256 secret = mulmod(addmod(seed, uint256(r), N), Math.invModPrime(uint256(s), N), N);
        return KeyPair(secret, uint256(r), yOf(uint256(r), v - 27));
    }

    function _compress(KeyPair memory point) private pure returns (bytes memory) {
        return abi.encodePacked(uint8(2 + point.y % 2), point.x);
    }

    function _hashToScalar(bytes memory input) private pure returns (uint256) {
        bytes memory tag = "FROST-secp256k1-SHA256-v1chal";
        tag = abi.encodePacked(tag, uint8(tag.length));
        bytes32 b0 = sha256(abi.encodePacked(new bytes(64), input, uint16(48), uint8(0), tag));
        bytes32 b1 = sha256(abi.encodePacked(b0, uint8(1), tag));
        bytes32 b2 = sha256(abi.encodePacked(b0 ^ b1, uint8(2), tag));
        return addmod(mulmod(uint256(b1), 2 ** 128, N), uint128(bytes16(b2)), N);
    }
}
