// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Line} from "../interfaces/IRuns.sol";

/// @title The EIP-712 struct that a funder signs
library RunApprovals {
    bytes32 private constant APPROVAL_TYPEHASH = keccak256(
        "RunApproval(uint256 agentId,address funder,address token,Line[] lines,"
        "uint40 validUntil,uint32 version,uint32 nonce)"
        "Line(bytes32 key,address payee,uint256 amount)"
    );
    bytes32 private constant LINE_TYPEHASH = keccak256("Line(bytes32 key,address payee,uint256 amount)");

    /// @notice The struct hash of a `RunApproval`.
    function hash(
        uint256 agentId,
        address funder,
        address token,
        Line[] calldata lines,
        uint40 validUntil,
        uint32 version,
        uint32 nonce
    ) internal pure returns (bytes32) {
        return keccak256(abi.encode(APPROVAL_TYPEHASH, agentId, funder, token, _hash(lines), validUntil, version, nonce));
    }

    function _hash(Line[] calldata lines) private pure returns (bytes32) {
        bytes32[] memory hashes = new bytes32[](lines.length);
        for (uint256 i; i < lines.length; ++i) {
            hashes[i] = keccak256(abi.encode(LINE_TYPEHASH, lines[i]));
        }
        return keccak256(abi.encodePacked(hashes));
    }
}
