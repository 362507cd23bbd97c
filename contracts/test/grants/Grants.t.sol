// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAgentRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {ISourceGrants as IGrants} from "../../src/interfaces/ISourceGrants.sol";
import {AGENT, Deployed, STRANGER} from "../support/Deployed.sol";
import {assertText, VM, within} from "../support/Vm.sol";

contract GrantsTest is Deployed {
    string private constant INVOICES = "invoices";

    function testAGrantRecordsItsTermsAndEachSourceHasItsOwn() public {
        IGrants.Terms memory terms = _terms();
        terms.askers = new address[](1);
        terms.askers[0] = person;
        VM.expectEmit(address(grants));
        emit IGrants.Granted(AGENT, 1, owner, INVOICES, terms);
        VM.prank(owner);
        grants.grant(AGENT, INVOICES, terms);
        VM.assertEq(_grant(owner, "payroll"), 2);
        _revoke(owner, 2);

        IGrants.Grant memory expected = IGrants.Grant(1, AGENT, IGrants.Status.Live, owner, INVOICES, terms);
        VM.assertEq(abi.encode(grants.findGrant(AGENT, INVOICES)), abi.encode(expected));
        VM.assertEq(_stateOf(1).askers[0], person);
        _assertStatus(2, IGrants.Status.Revoked);
        assertText(grants.grantsTo(AGENT)[1].sourceId, "payroll");
        VM.assertEq(grants.grantIdsBy(owner).length, 2);
    }

    function testAGrantExpiresOnTheSecondAndRenewalRestoresItsId(uint256 late) public {
        uint256 expires = _terms().expires;
        _grant(owner, INVOICES);
        VM.warp(expires - 1);
        _assertStatus(1, IGrants.Status.Live);
        VM.warp(expires);
        _assertStatus(1, IGrants.Status.Expired);

        VM.warp(expires + within(late, 0, 3650 days));
        VM.assertEq(_grant(owner, INVOICES), 1);
        _assertStatus(1, IGrants.Status.Live);
        VM.assertEq(grants.totalGrants(), 1);
    }

    function testRevocationIsForGoodAndGrantingAgainMakesANewId(bool expired) public {
        _grant(owner, INVOICES);
        if (expired) VM.warp(_terms().expires);
        VM.expectEmit(address(grants));
        emit IGrants.Revoked(AGENT, 1);
        _revoke(owner, 1);
        VM.expectRevert(abi.encodeWithSelector(IGrants.AlreadyRevoked.selector, 1));
        _revoke(owner, 1);

        VM.assertEq(_grant(owner, INVOICES), 2);
        _assertStatus(1, IGrants.Status.Revoked);
        VM.assertEq(grants.grantsTo(AGENT).length, 1);
        VM.assertEq(grants.grantsTo(AGENT)[0].grantId, 2);
    }

    function testATransferRevokesEvenIfTheAgentComesBack() public {
        _accept(person);
        _grant(person, INVOICES);
        _transfer(AGENT, buyer);
        _transfer(AGENT, owner);

        _assertStatus(1, IGrants.Status.Revoked);
        VM.assertEq(grants.grantsTo(AGENT).length, 0);
        _expectNotAccepted(person);
        _grant(person, INVOICES);
        VM.assertEq(_grant(owner, INVOICES), 2);
    }

    function testAStrangerCanAddNothingToAnAgent(address caller) public {
        VM.assume(caller != owner && caller != address(0));
        _expectNotAccepted(caller);
        _grant(caller, INVOICES);
        VM.expectRevert(abi.encodeWithSelector(IAgentRegistry.NotOwner.selector, AGENT, caller));
        VM.prank(caller);
        grants.accept(AGENT, INVOICES, caller);
    }

    function testOnlyTheSourcesOwnerGrantsAndRevokesAndOnlyUnderTheAcceptedId(address caller) public {
        VM.assume(caller != person);
        _accept(person);
        VM.assertEq(grants.grantsTo(AGENT).length, 0);
        _grant(person, INVOICES);
        VM.expectPartialRevert(IGrants.SourceNotAccepted.selector);
        _grant(person, "invoices2");

        address[2] memory others = [caller, owner];
        for (uint256 i; i < others.length; ++i) {
            _expectNotAccepted(others[i]);
            _grant(others[i], INVOICES);
            VM.expectRevert(abi.encodeWithSelector(IGrants.NotSourceOwner.selector, 1, others[i]));
            _revoke(others[i], 1);
        }
    }

    function testASourceThatWasReplacedCannotBeReadOrRenewedButCanBeRevoked() public {
        _accept(person);
        _grant(person, INVOICES);
        _accept(buyer);
        VM.assertEq(grants.findGrant(AGENT, INVOICES).grantId, 0);
        VM.assertEq(_grant(buyer, INVOICES), 2);
        VM.assertEq(grants.grantsTo(AGENT).length, 1);

        _expectNotAccepted(person);
        _grant(person, INVOICES);
        _revoke(person, 1);
        _assertStatus(2, IGrants.Status.Live);
    }

    function testAnIdThatWasNeverIssuedIsUnknown(uint256 grantId) public {
        VM.assume(grantId != 1);
        _grant(owner, INVOICES);
        _assertStatus(grantId, IGrants.Status.Unknown);
        VM.expectRevert(abi.encodeWithSelector(IGrants.UnknownGrant.selector, grantId));
        _revoke(owner, grantId);
    }

    function testTermsThatAreEmptyPastOrTooLongAreRefused() public {
        IGrants.Terms[6] memory terms = [_terms(), _terms(), _terms(), _terms(), _terms(), _terms()];
        terms[0].purpose = "";
        terms[1].purpose = string(new bytes(257));
        terms[2].askers = new address[](65);
        terms[3].expires = uint40(block.timestamp);
        terms[4].server = address(0);
        terms[5].freshness = 0;
        bytes4[6] memory errors = [
            IGrants.InvalidPurpose.selector,
            IGrants.InvalidPurpose.selector,
            IGrants.TooManyAskers.selector,
            IGrants.ExpiryPassed.selector,
            IGrants.ServerRequired.selector,
            IGrants.FreshnessRequired.selector
        ];
        for (uint256 i; i < terms.length; ++i) {
            VM.expectPartialRevert(errors[i]);
            VM.prank(owner);
            grants.grant(AGENT, INVOICES, terms[i]);
        }
        VM.expectPartialRevert(IGrants.InvalidSourceId.selector);
        _grant(owner, "Invoices");
    }

    function _accept(address from) private {
        VM.prank(owner);
        grants.accept(AGENT, INVOICES, from);
    }

    function _grant(address caller, string memory sourceId) private returns (uint256) {
        VM.prank(caller);
        return grants.grant(AGENT, sourceId, _terms());
    }

    function _revoke(address caller, uint256 grantId) private {
        VM.prank(caller);
        grants.revoke(grantId);
    }

    function _expectNotAccepted(address caller) private {
        VM.expectRevert(abi.encodeWithSelector(IGrants.SourceNotAccepted.selector, AGENT, INVOICES, caller));
    }

    function _assertStatus(uint256 grantId, IGrants.Status status) private view {
        VM.assertEq(uint256(_stateOf(grantId).status), uint256(status));
    }

    function _stateOf(uint256 grantId) private view returns (IGrants.State memory) {
        uint256[] memory grantIds = new uint256[](1);
        grantIds[0] = grantId;
        return grants.statesOf(grantIds)[0];
    }

    function _terms() private view returns (IGrants.Terms memory terms) {
        (terms.server, terms.expires) = (STRANGER, uint40(block.timestamp + 30 days));
        (terms.freshness, terms.purpose) = (300, "Pay suppliers");
    }
}
