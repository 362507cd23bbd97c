// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {IAgentRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {IDecisions} from "../../src/interfaces/IDecisions.sol";
import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {ETH, Verdict} from "../../src/interfaces/Types.sol";
import {Reverter} from "../../src/testing/Targets.sol";
import {AGENT, STRANGER} from "../support/Deployed.sol";
import {Funded, ID, PAYEE, PER_DECISION} from "../support/Funded.sol";
import {VM, within} from "../support/Vm.sol";

contract ExecuteTest is Funded {
    function testOfTwoRacingRelayersOnePays(address relayer, bool isEth, uint256 amount) public {
        amount = within(amount, 1, PER_DECISION);
        Verdict memory verdict = _record(_payment(_asset(isEth), amount));
        VM.expectEmit(address(decisions));
        emit IDecisions.Executed(AGENT, ID, address(0));
        VM.prank(relayer);
        _execute(verdict);

        VM.expectRevert(_wrongStatus(IDecisions.Status.Executed));
        _execute(verdict);
        VM.assertEq(_balance(_asset(isEth), PAYEE), amount);
        VM.assertEq(_spent(_asset(isEth)), amount);
    }

    function testRunsOnlyThePayloadThatWasApproved(uint8 field) public {
        Verdict memory verdict = _record(_payment(ETH, 1));
        field %= 6;
        if (field == 0) verdict.action.target = STRANGER;
        if (field == 1) verdict.action.value = 2;
        if (field == 2) verdict.action.data = "data";
        if (field == 3) verdict.action.allowance = 1;
        if (field == 4) verdict.bounds[0].min = -2;
        if (field == 5) delete verdict.bounds;
        VM.expectPartialRevert(IDecisions.PayloadMismatch.selector);
        _execute(verdict);
        VM.expectPartialRevert(IDecisions.PayloadMismatch.selector);
        _confirm(verdict, owner, "");
    }

    function testTooLittleGasNeverBurnsADecision() public {
        Verdict memory verdict = _record(_payment(address(token), 5));
        uint256 failures;
        for (uint256 gas = 5000; token.balanceOf(PAYEE) == 0; gas += 1000) {
            _assertStatus(verdict, IDecisions.Status.Approved);
            try decisions.execute{gas: gas}(ID, verdict.action, verdict.bounds) {
                VM.assertEq(token.balanceOf(PAYEE), 5);
            } catch {
                ++failures;
            }
        }
        VM.assertTrue(failures != 0);
        _assertStatus(verdict, IDecisions.Status.Executed);
    }

    function testAFailingCallUndoesTheCommitOrLeavesTheDecisionApproved() public {
        Verdict memory verdict = _approval(_deploy("Reverter", ""), abi.encodeCall(Reverter.withCustomError, (7)));
        _list(verdict.action.target, Reverter.withCustomError.selector);
        bytes memory reason = abi.encodeWithSelector(Reverter.Refused.selector, 7);
        _decideReverts(verdict, reason);

        _record(verdict);
        VM.expectRevert(reason);
        _execute(verdict);
        _assertStatus(verdict, IDecisions.Status.Approved);
    }

    function testADecisionLastsThroughItsDeadline(uint24 late) public {
        Verdict memory verdict = _record(_payment(ETH, 1));
        VM.warp(verdict.deadline);
        _assertStatus(verdict, IDecisions.Status.Approved);
        VM.warp(verdict.deadline + 1 + late);
        VM.expectRevert(_wrongStatus(IDecisions.Status.Expired));
        _execute(verdict);
    }

    function testAPauseHoldsExecutionUntilItEnds() public {
        Verdict memory verdict = _record(_payment(ETH, 1));
        VM.startPrank(owner);
        registry.pause(AGENT);
        VM.expectPartialRevert(IAgentRegistry.AgentPaused.selector);
        _execute(verdict);
        registry.resume(AGENT);
        _execute(verdict);
        VM.assertEq(PAYEE.balance, 1);
    }

    function testAnApprovalThatNoLongerFitsWaitsForTheApprover() public {
        Verdict memory verdict = _record(_payment(ETH, 1));
        IPolicies.Policy memory nothing;
        _setPolicy(nothing);
        VM.expectEmit(address(decisions));
        emit IDecisions.Held(AGENT, ID, IPolicies.Hold.NoBudget);
        _execute(verdict);
        VM.assertEq(PAYEE.balance, 0);
        _confirm(verdict, owner, "");
        VM.assertEq(PAYEE.balance, 1);
    }

    function testASaleVoidsThePolicyAndOpenDecisionsEvenIfBoughtBack(bool boughtBack) public {
        Verdict memory verdict = _record(_payment(ETH, 1));
        _transfer(AGENT, buyer);
        if (boughtBack) _transfer(AGENT, owner);
        _redefine(AGENT);

        VM.expectRevert(_wrongStatus(IDecisions.Status.Cancelled));
        _execute(verdict);
        VM.assertEq(decisions.getPolicy(AGENT).budgets.length, 0);
        _assertHold(verdict, IPolicies.Hold.NoBudget);
    }

    function testAnActionCannotExecuteAnotherDecision() public {
        _list(address(this), this.reenter.selector);
        _record(_payment(ETH, 1));
        Verdict memory outer = _approval(address(this), abi.encodeCall(this.reenter, ()));
        outer.key = "outer";
        _decideReverts(outer, abi.encodePacked(ReentrancyGuardTransient.ReentrancyGuardReentrantCall.selector));
    }

    function reenter() external {
        _execute(_payment(ETH, 1));
    }
}
