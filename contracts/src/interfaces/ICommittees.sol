// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {GroupKey, Signature} from "./Types.sol";

/// @title The committees that certify agents' histories
interface ICommittees {
    struct Member {
        address account;
        string endpoint;
    }

    struct Committee {
        Member[] members;
        uint8 threshold;
        GroupKey key;
        bytes32 transcript;
    }

    event CommitteeRegistered(
        uint32 indexed committeeId, address[] members, uint8 threshold, GroupKey key, bytes32 transcript
    );
    event EndpointSet(uint32 indexed committeeId, address indexed member, string endpoint);

    error UnknownCommittee(uint32 committeeId);
    error InvalidThreshold(uint8 threshold, uint256 members);
    error InvalidGroupKey(uint256 x, uint8 yParity);
    error DuplicateMember(address member);
    error WrongSignatureCount(uint256 signatures, uint256 members);
    error InvalidMemberSignature(address member);
    error NotMember(uint32 committeeId, address caller);

    /// @notice Registers a committee, or returns its ID if it is registered already.
    /// @dev Endpoints are not signed, so they are hints that each member can correct.
    /// @param signatures Each member's EIP-712 `Committee` signature, in the order of `members`.
    function register(
        Member[] calldata members,
        uint8 threshold,
        GroupKey calldata key,
        bytes32 transcript,
        bytes[] calldata signatures
    ) external returns (uint32 committeeId);

    /// @notice Sets the caller's own endpoint.
    function setEndpoint(uint32 committeeId, string calldata endpoint) external;

    /// @notice The ID of exactly this committee, or 0.
    function idOf(address[] calldata members, uint8 threshold, GroupKey calldata key, bytes32 transcript)
        external
        view
        returns (uint32);

    /// @notice A committee's members, threshold and key.
    function getCommittee(uint32 committeeId) external view returns (Committee memory);

    /// @notice A committee's key alone, at a cost that no member's endpoint can raise.
    function keyOf(uint32 committeeId) external view returns (GroupKey memory);

    /// @notice IDs run from 1 to this.
    function totalCommittees() external view returns (uint32);

    /// @notice Whether the committee signed `digest`. False for an unknown committee.
    function verify(uint32 committeeId, bytes32 digest, Signature calldata sig) external view returns (bool);
}
