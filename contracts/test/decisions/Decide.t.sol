// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IDecisions} from "../../src/interfaces/IDecisions.sol";
import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {Bound, ETH, Verdict} from "../../src/interfaces/Types.sol";
import {AGENT} from "../support/Deployed.sol";
import {Funded, FUNDS, ID, PAYEE, PER_DECISION} from "../support/Funded.sol";
import {VM, within} from "../support/Vm.sol";

contract DecideTest is Funded {
    function testPaysOnceHoweverOftenTheKeyIsCertified(bool isEth, uint256 amount, uint32 attempt) public {
        amount = within(amount, 1, PER_DECISION);
        Verdict memory verdict = _payment(_asset(isEth), amount);
        _decide(verdict);

        _decideReverts(verdict, _wrongStatus(IDecisions.Status.Executed));
        _redefine(AGENT);
        VM.warp(block.timestamp + 365 days);
        verdict = _payment(_asset(isEth), amount);
        verdict.attempt = attempt;
        _decideReverts(verdict, _wrongStatus(IDecisions.Status.Executed));
        _assertStatus(verdict, IDecisions.Status.Executed);
        VM.assertEq(_balance(_asset(isEth), PAYEE), amount);
    }

    function testHoldsADrainThatTheCommitteeApproved(bool isEth) public {
        Verdict memory verdict = _payment(_asset(isEth), FUNDS);
        VM.expectEmit(address(decisions));
        emit IDecisions.Decided(
            AGENT,
            ID,
            1,
            IDecisions.Status.AwaitingHuman,
            IPolicies.Hold.OverDecisionLimit,
            verdict.action,
            verdict.bounds
        );
        VM.prank(address(ledger));
        decisions.decide(AGENT, 1, 0, verdict, true);

        VM.expectRevert(_wrongStatus(IDecisions.Status.AwaitingHuman));
        _execute(verdict);
        VM.assertEq(_balance(_asset(isEth), account), FUNDS);
    }

    function testAFlaggedApprovalWaitsThoughItFitsThePolicy() public {
        Verdict memory verdict = _payment(ETH, 1);
        verdict.needsHuman = true;
        _decide(verdict);
        _assertStatus(verdict, IDecisions.Status.AwaitingHuman);
    }

    function testARetryFollowsOnlyARejectionACancellationOrAnExpiry(uint8 ending) public {
        ending %= 4;
        Verdict memory verdict = _payment(ETH, 1);
        verdict.approved = ending != 0;
        _record(verdict);
        if (ending != 0) {
            verdict.attempt = 2;
            _decideReverts(verdict, _wrongStatus(IDecisions.Status.Approved));
        }
        if (ending == 1) VM.warp(verdict.deadline + 1);
        if (ending == 2) _redefine(AGENT);
        if (ending == 3) {
            VM.prank(owner);
            decisions.cancel(ID);
        }

        verdict = _payment(ETH, 2);
        _decideReverts(verdict, abi.encodeWithSelector(IDecisions.WrongAttempt.selector, ID, 2, 1));
        verdict.attempt = 2;
        _decide(verdict);
        VM.assertEq(PAYEE.balance, 2);
    }

    function testARejectionCannotBeExecutedOrConfirmed() public {
        Verdict memory verdict = _payment(ETH, 1);
        verdict.approved = false;
        _decide(verdict);
        VM.expectRevert(_wrongStatus(IDecisions.Status.Rejected));
        _execute(verdict);
        VM.expectRevert(_wrongStatus(IDecisions.Status.Rejected));
        _confirm(verdict, owner, "");
    }

    function testAVerdictPastItsDeadlineIsRecordedAndNotExecuted() public {
        Verdict memory verdict = _payment(ETH, 1);
        verdict.deadline = uint40(block.timestamp - 1);
        _decide(verdict);
        _assertStatus(verdict, IDecisions.Status.Expired);
    }

    function testAnApprovalWithNoActionStandsForGood() public {
        Verdict memory verdict = _approval(address(0), "");
        _decide(verdict);
        _redefine(AGENT);
        VM.warp(verdict.deadline + 1);
        _assertStatus(verdict, IDecisions.Status.Approved);
        VM.expectPartialRevert(IDecisions.NoAction.selector);
        _execute(verdict);
    }

    function testRefusesBoundsThatAreRepeatedOrInverted() public {
        Verdict memory verdict = _payment(ETH, 1);
        verdict.bounds = new Bound[](2);
        _decideReverts(verdict, abi.encodeWithSelector(IPolicies.InvalidBounds.selector, 1));
        verdict.bounds = _losing(ETH, 2, 1);
        _decideReverts(verdict, abi.encodeWithSelector(IPolicies.InvalidBounds.selector, 0));
    }

    function testOnlyTheLedgerRecordsVerdicts(address caller) public {
        VM.assume(caller != address(ledger));
        VM.expectRevert(abi.encodeWithSelector(IDecisions.NotLedger.selector, caller));
        VM.prank(caller);
        decisions.decide(AGENT, 1, 0, _payment(ETH, 1), true);
    }
}
