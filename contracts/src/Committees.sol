// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {ICommittees} from "./interfaces/ICommittees.sol";
import {GroupKey, Signature} from "./interfaces/Types.sol";
import {Frost} from "./libraries/Frost.sol";
import {Signers} from "./libraries/Signers.sol";

/// @title Members, thresholds and group keys
/// @notice A committee never changes, except that each member may move its own endpoint.
contract Committees is ICommittees, EIP712 {
    struct Stored {
        GroupKey key;
        uint8 threshold;
        bytes32 transcript;
        address[] members;
        mapping(address account => bool) isMember;
        mapping(address account => string) endpoints;
    }

    bytes32 private constant COMMITTEE_TYPEHASH = keccak256(
        "Committee(address[] members,uint8 threshold,uint256 keyX,uint8 keyYParity,bytes32 transcript)"
    );

    /// @inheritdoc ICommittees
    uint32 public totalCommittees;

    mapping(uint32 committeeId => Stored) private _committees;
    mapping(bytes32 digest => uint32 committeeId) private _ids;

    constructor() EIP712("Quorate", "1") {}

    /// @inheritdoc ICommittees
    function register(
        Member[] calldata members,
        uint8 threshold,
        GroupKey calldata key,
        bytes32 transcript,
        bytes[] calldata signatures
    ) external returns (uint32 committeeId) {
        address[] memory accounts = _accountsOf(members);
        {
            bytes32 digest = _digest(accounts, threshold, key, transcript);
            if (_ids[digest] != 0) return _ids[digest];

            require(
                threshold > accounts.length / 2 && threshold <= accounts.length,
                InvalidThreshold(threshold, accounts.length)
            );
            require(Frost.isValidKey(key), InvalidGroupKey(key.x, key.yParity));
            _requireSignedByAll(accounts, digest, signatures);
            _ids[digest] = committeeId = ++totalCommittees;
        }

        Stored storage committee = _committees[committeeId];
        committee.key = key;
        committee.threshold = threshold;
        committee.transcript = transcript;
        _addMembers(committee, members);
        emit CommitteeRegistered(committeeId, accounts, threshold, key, transcript);
    }

    /// @inheritdoc ICommittees
    function setEndpoint(uint32 committeeId, string calldata endpoint) external {
        Stored storage committee = _committees[committeeId];
        require(committee.isMember[msg.sender], NotMember(committeeId, msg.sender));
        committee.endpoints[msg.sender] = endpoint;
        emit EndpointSet(committeeId, msg.sender, endpoint);
    }

    /// @inheritdoc ICommittees
    function idOf(address[] calldata members, uint8 threshold, GroupKey calldata key, bytes32 transcript)
        external
        view
        returns (uint32)
    {
        return _ids[_digest(members, threshold, key, transcript)];
    }

    /// @inheritdoc ICommittees
    function getCommittee(uint32 committeeId) external view returns (Committee memory) {
        Stored storage committee = _committees[committeeId];
        require(committee.threshold != 0, UnknownCommittee(committeeId));

        Member[] memory members = new Member[](committee.members.length);
        for (uint256 i; i < members.length; ++i) {
            address account = committee.members[i];
            members[i] = Member(account, committee.endpoints[account]);
        }
        return Committee(members, committee.threshold, committee.key, committee.transcript);
    }

    /// @inheritdoc ICommittees
    function keyOf(uint32 committeeId) external view returns (GroupKey memory key) {
        key = _committees[committeeId].key;
        require(key.x != 0, UnknownCommittee(committeeId));
    }

    /// @inheritdoc ICommittees
    function verify(uint32 committeeId, bytes32 digest, Signature calldata sig) external view returns (bool) {
        // An unknown committee's key has x = 0, from which `ecrecover` recovers nothing.
        return Frost.verify(_committees[committeeId].key, abi.encodePacked(digest), sig);
    }

    function _addMembers(Stored storage committee, Member[] calldata members) private {
        for (uint256 i; i < members.length; ++i) {
            address account = members[i].account;
            require(!committee.isMember[account], DuplicateMember(account));
            committee.members.push(account);
            committee.isMember[account] = true;
            committee.endpoints[account] = members[i].endpoint;
        }
    }

    function _requireSignedByAll(address[] memory accounts, bytes32 digest, bytes[] calldata signatures)
        private
        view
    {
        require(signatures.length == accounts.length, WrongSignatureCount(signatures.length, accounts.length));
        for (uint256 i; i < accounts.length; ++i) {
            require(Signers.hasSigned(accounts[i], digest, signatures[i]), InvalidMemberSignature(accounts[i]));
        }
    }

    function _digest(address[] memory accounts, uint8 threshold, GroupKey calldata key, bytes32 transcript)
        private
        view
        returns (bytes32)
    {
        bytes32 members = keccak256(abi.encodePacked(accounts));
        return _hashTypedDataV4(
            keccak256(abi.encode(COMMITTEE_TYPEHASH, members, threshold, key.x, key.yParity, transcript))
        );
    }

    function _accountsOf(Member[] calldata members) private pure returns (address[] memory accounts) {
        accounts = new address[](members.length);
        for (uint256 i; i < members.length; ++i) {
            accounts[i] = members[i].account;
        }
    }
}
