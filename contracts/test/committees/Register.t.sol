// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ICommittees} from "../../src/interfaces/ICommittees.sol";
import {GroupKey} from "../../src/interfaces/Types.sol";
import {COMMITTEE, Deployed, GROUP_SEED, MEMBER_KEY, STRANGER} from "../support/Deployed.sol";
import {Signing} from "../support/Signing.sol";
import {assertText, VM, within} from "../support/Vm.sol";

contract RegisterTest is Deployed {
    struct Draft {
        ICommittees.Member[] members;
        uint8 threshold;
        GroupKey key;
        bytes[] signatures;
    }

    bytes32 private constant TRANSCRIPT = keccak256("transcript");

    function testTheThresholdIsOverHalfTheMembers(uint8 size, uint8 threshold) public {
        (size, threshold) = (size % 8, threshold % 9);
        Draft memory draft = _draft(size, threshold);
        if (2 * threshold > size && threshold <= size) {
            ICommittees.Committee memory committee = committees.getCommittee(_register(draft));
            VM.assertEq(committee.threshold, threshold);
            VM.assertEq(committee.members.length, size);
            VM.assertEq(committee.key.x, draft.key.x);
            VM.assertEq(committee.transcript, TRANSCRIPT);
        } else {
            _assertRefused(draft, abi.encodeWithSelector(ICommittees.InvalidThreshold.selector, threshold, size));
        }
    }

    function testEveryMemberMustSignTheSameCommittee(uint256 index) public {
        index = within(index, 0, 4);
        Draft memory draft = _draft(5, 3);
        draft.signatures[index] = _draft(5, 4).signatures[index];
        _assertRefused(
            draft, abi.encodeWithSelector(ICommittees.InvalidMemberSignature.selector, draft.members[index].account)
        );
        draft.signatures = new bytes[](index);
        _assertRefused(draft, abi.encodeWithSelector(ICommittees.WrongSignatureCount.selector, index, 5));
    }

    function testRefusesAMemberTwice() public {
        Draft memory draft = _draft(2, 2);
        address member = draft.members[1].account = draft.members[0].account;
        bytes32 digest = _committeeDigest(abi.encode(member, member), 2, draft.key, TRANSCRIPT);
        draft.signatures[0] = draft.signatures[1] = Signing.ecdsa(1, digest);
        _assertRefused(draft, abi.encodeWithSelector(ICommittees.DuplicateMember.selector, member));
    }

    function testRefusesKeysThatCannotVerify() public {
        Draft memory draft = _draft(1, 1);
        // No point has x = 5.
        GroupKey[4] memory keys = [GroupKey(0, 0), GroupKey(5, 0), GroupKey(Signing.N, 0), GroupKey(draft.key.x, 2)];
        for (uint256 i; i < keys.length; ++i) {
            draft.key = keys[i];
            _assertRefused(draft, abi.encodeWithSelector(ICommittees.InvalidGroupKey.selector, keys[i]));
        }
    }

    function testRegisteringAgainChangesNothing() public {
        Draft memory draft = _draft(3, 2);
        uint32 committeeId = _register(draft);
        draft.members[0].endpoint = "https://elsewhere.example";
        VM.assertEq(_register(draft), committeeId);
        VM.assertEq(committees.totalCommittees(), committeeId);
        assertText(committees.getCommittee(committeeId).members[0].endpoint, "https://node.example");
    }

    function testOnlyAMemberMovesItsEndpoint(string calldata endpoint) public {
        VM.prank(VM.addr(MEMBER_KEY));
        committees.setEndpoint(COMMITTEE, endpoint);
        assertText(committees.getCommittee(COMMITTEE).members[0].endpoint, endpoint);

        VM.expectRevert(abi.encodeWithSelector(ICommittees.NotMember.selector, COMMITTEE, STRANGER));
        VM.prank(STRANGER);
        committees.setEndpoint(COMMITTEE, endpoint);
    }

    function _register(Draft memory draft) private returns (uint32) {
        return committees.register(draft.members, draft.threshold, draft.key, TRANSCRIPT, draft.signatures);
    }

    function _assertRefused(Draft memory draft, bytes memory reason) private {
        VM.expectRevert(reason);
        _register(draft);
    }

    function _draft(uint256 size, uint8 threshold) private view returns (Draft memory draft) {
        draft = Draft(new ICommittees.Member[](size), threshold, Signing.groupKey(GROUP_SEED), new bytes[](size));
        bytes memory accounts;
        for (uint256 i; i < size; ++i) {
            draft.members[i] = ICommittees.Member(VM.addr(i + 1), "https://node.example");
            accounts = bytes.concat(accounts, abi.encode(VM.addr(i + 1)));
        }
        for (uint256 i; i < size; ++i) {
            draft.signatures[i] = Signing.ecdsa(i + 1, _committeeDigest(accounts, threshold, draft.key, TRANSCRIPT));
        }
    }
}
