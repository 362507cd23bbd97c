// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAgentRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {IDecisions} from "../../src/interfaces/IDecisions.sol";
import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {Verdict} from "../../src/interfaces/Types.sol";
import {IMandates} from "../../src/periphery/interfaces/IMandates.sol";
import {IRuns, Line, LineStatus} from "../../src/periphery/interfaces/IRuns.sol";
import {AGENT, OWNER_KEY, STRANGER} from "../support/Deployed.sol";
import {FUNDS, PAYEE, PER_DECISION, PER_PERIOD, PERIOD} from "../support/Funded.sol";
import {FUNDER_KEY, Paying} from "../support/Paying.sol";
import {Signing} from "../support/Signing.sol";
import {VM, within} from "../support/Vm.sol";

contract PayFromTest is Paying {
    function testFuzzPaysFromTheFunderUpToTheLimit(uint256 each) public {
        each = within(each, 1, PER_DECISION);
        Verdict memory verdict = _draw(_lines(1, 2, each));
        if (2 * each > PER_DECISION) return _decideReverts(verdict, _above(IPolicies.Hold.OverDecisionLimit));
        _decide(verdict);
        VM.assertEq(abi.encode(token.balanceOf(PAYEE), _state().spent), abi.encode(each, 2 * each));
        VM.assertEq(abi.encode(token.balanceOf(funder), _spent(address(token))), abi.encode(FUNDS - 2 * each, 0));
    }

    function testNoGrantOrRevocationResetsAWindow() public {
        _decide(_draw(_lines(1, 1, PER_DECISION)));
        _decide(_draw(_lines(2, 1, PER_DECISION)));
        _revoke();
        _grant(_mandate());
        _decide(_draw(_lines(3, 1, PER_PERIOD - 2 * PER_DECISION)));
        _decideReverts(_draw(_lines(4, 1, 1)), _above(IPolicies.Hold.OverPeriodBudget));
        VM.warp(block.timestamp + PERIOD);
        _decide(_draw(_lines(4, 1, 1)));
        VM.assertEq(_state().spent, 1);
    }

    function testAGrantReplacesThePayees() public {
        IMandates.Mandate memory mandate = _mandate();
        mandate.payees[0] = STRANGER;
        _grant(mandate);
        _decideReverts(_draw(_lines(1, 1, 1)), _above(IPolicies.Hold.PayeeNotListed));
        VM.assertEq(abi.encode(_state().mandate), abi.encode(mandate));
        VM.assertEq(mandates.sourcesOf(AGENT, 0, 9).length, 1);
        VM.assertEq(mandates.sourcesOf(AGENT, 5, 9).length, 0);
    }

    function testTheOwnerAndTheApproverTakeNoMore() public {
        Verdict memory verdict = _draw(_lines(1, 2, PER_DECISION));
        verdict.needsHuman = true;
        _decide(verdict);
        VM.expectRevert(_above(IPolicies.Hold.OverDecisionLimit));
        _confirm(verdict, owner, "");
        VM.expectRevert(_above(IPolicies.Hold.OverDecisionLimit));
        _asOwner(verdict);
    }

    function testAnotherAgentCannotUseTheAllowance() public {
        uint256 other = _mint("other");
        address otherAccount = registry.accountOf(other);
        VM.expectRevert(abi.encodeWithSelector(IMandates.NoMandate.selector, other, funder, token));
        VM.prank(otherAccount);
        mandates.payFrom(other, funder, address(token), _lines(1, 1, 1));
        VM.expectRevert(abi.encodeWithSelector(IRuns.NotAccount.selector, AGENT, otherAccount));
        VM.prank(otherAccount);
        mandates.payFrom(AGENT, funder, address(token), _lines(1, 1, 1));
    }

    function testFuzzEndsWithItsApprovals(uint256 how) public {
        Line[] memory lines = _lines(1, 1, 1);
        _approve(lines, type(uint40).max);
        if (how % 3 == 0) {
            _revoke();
        } else if (how % 3 == 1) {
            VM.warp(_state().mandate.end);
        } else {
            _transfer(AGENT, buyer);
            _transfer(AGENT, owner);
            _redefine(AGENT);
        }
        VM.assertFalse(_state().live);
        VM.expectRevert(abi.encodeWithSelector(IMandates.NoMandate.selector, AGENT, funder, token));
        _asOwner(_draw(lines));
        _grant(_mandate());
        VM.assertEq(mandates.approvalOf(AGENT, funder, address(token), lines).validUntil, 0);
    }

    function testAGrantThatLandsAfterASaleFails() public {
        IMandates.Mandate memory mandate = _mandate();
        _transfer(AGENT, buyer);
        VM.expectRevert(abi.encodeWithSelector(IMandates.AgentWasTransferred.selector, AGENT, 0, 1));
        _grant(mandate);
    }

    function testRefusesAMandateThatCouldNotWork() public {
        for (uint256 i; i < 4; ++i) {
            IMandates.Mandate memory mandate = _mandate();
            if (i == 0) mandate.period = 0;
            if (i == 1) mandate.end = uint40(block.timestamp);
            VM.expectRevert(abi.encodePacked(IMandates.InvalidMandate.selector));
            VM.prank(i == 2 ? account : funder);
            mandates.grant(AGENT, _asset(i == 3), mandate);
        }
    }

    function testAPauseStopsEvenTheOwner() public {
        VM.prank(owner);
        registry.pause(AGENT);
        VM.expectRevert(abi.encodeWithSelector(IAgentRegistry.AgentPaused.selector, AGENT));
        _asOwner(_draw(_lines(1, 1, 1)));
        VM.prank(owner);
        registry.resume(AGENT);
        _asOwner(_draw(_lines(1, 1, 1)));
        VM.assertEq(token.balanceOf(PAYEE), 1);
    }

    function testARunAboveItWaitsForTheFunderAndUsesNoLimit() public {
        Line[] memory lines = _lines(1, 2, PER_PERIOD);
        lines[1].payee = STRANGER;
        (IPolicies.Hold hold, LineStatus[] memory statuses) = mandates.check(AGENT, funder, address(token), lines);
        VM.assertEq(
            abi.encode(hold, statuses[0], statuses[1]),
            abi.encode(IPolicies.Hold.PayeeNotListed, LineStatus.Payable, LineStatus.PayeeNotListed)
        );
        Verdict memory verdict = _record(_draw(lines));
        VM.expectRevert(_above(IPolicies.Hold.PayeeNotListed));
        _execute(verdict);

        _approve(lines, verdict.deadline);
        _execute(verdict);
        _assertStatus(verdict, IDecisions.Status.Executed);
        VM.assertEq(abi.encode(token.balanceOf(STRANGER), _state().spent), abi.encode(PER_PERIOD, 0));
        _decideReverts(_draw(lines), abi.encodeWithSelector(IRuns.LineAlreadyPaid.selector, 1));
    }

    function testFuzzAnApprovalCoversItsLinesAloneAndExpires(uint256 change) public {
        Line[] memory lines = _lines(1, 2, PER_PERIOD);
        _approve(lines, uint40(block.timestamp));
        if (change % 4 == 0) lines[1].key = bytes32(uint256(3));
        else if (change % 4 == 1) lines[1].payee = PAYEE;
        else if (change % 4 == 2) ++lines[1].amount;
        else VM.warp(block.timestamp + 1);
        _decideReverts(_draw(lines), _above(IPolicies.Hold.OverDecisionLimit));
    }

    function testOnlyTheFunderApprovesAndASignatureWorksOnce() public {
        Line[] memory lines = _lines(1, 1, PER_PERIOD);
        uint40 until = type(uint40).max;
        bytes32 digest = mandates.approvalDigest(AGENT, funder, address(token), lines, until);
        bytes memory invalid = abi.encodeWithSelector(IMandates.InvalidApproval.selector, funder);
        VM.expectRevert(abi.encodeWithSelector(IMandates.NotFunder.selector, funder, this));
        mandates.approveRun(AGENT, funder, address(token), lines, until, "");
        bytes memory signature = Signing.ecdsa(OWNER_KEY, digest);
        VM.expectRevert(invalid);
        mandates.approveRun(AGENT, funder, address(token), lines, until, signature);

        signature = Signing.ecdsa(FUNDER_KEY, digest);
        mandates.approveRun(AGENT, funder, address(token), lines, until, signature);
        VM.assertEq(mandates.approvalOf(AGENT, funder, address(token), lines).validUntil, until);
        _approve(lines, 0);
        VM.expectRevert(invalid);
        mandates.approveRun(AGENT, funder, address(token), lines, until, signature);
        _decideReverts(_draw(lines), _above(IPolicies.Hold.OverDecisionLimit));

        // Nor under the next mandate, whose nonces start again.
        _grant(_mandate());
        VM.expectRevert(invalid);
        mandates.approveRun(AGENT, funder, address(token), lines, until, signature);
    }

    function testATokenThatMovesNothingPaysNothing() public {
        // It answers every call with 1.
        VM.etch(address(token), hex"60015f5260205ff3");
        _decideReverts(_draw(_lines(1, 1, 1)), abi.encodeWithSelector(IRuns.NothingMoved.selector, token));
    }

    function _approve(Line[] memory lines, uint40 validUntil) private {
        VM.prank(funder);
        mandates.approveRun(AGENT, funder, address(token), lines, validUntil, "");
    }

    function _revoke() private {
        VM.prank(funder);
        mandates.revoke(AGENT, address(token));
    }

    function _state() private view returns (IMandates.MandateState memory) {
        return mandates.getMandate(AGENT, funder, address(token));
    }

    function _above(IPolicies.Hold hold) private pure returns (bytes memory) {
        return abi.encodeWithSelector(IMandates.AboveMandate.selector, hold);
    }
}
