// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAgentRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {ETH, Verdict} from "../../src/interfaces/Types.sol";
import {AGENT} from "../support/Deployed.sol";
import {Funded, PAYEE, PER_DECISION, PER_PERIOD, PERIOD} from "../support/Funded.sol";
import {VM, within} from "../support/Vm.sol";

contract SetPolicyTest is Funded {
    function testReplacesThePolicyWhole(IPolicies.Budget memory budget, IPolicies.Call memory call, address payee)
        public
    {
        VM.assume(budget.period != 0);
        _list(address(token), "ping");
        IPolicies.Policy memory policy =
            IPolicies.Policy(new IPolicies.Budget[](1), false, new address[](1), new IPolicies.Call[](1), _mintHuman());
        (policy.budgets[0], policy.payees[0], policy.calls[0]) = (budget, payee, call);
        _setPolicy(policy);
        VM.assertEq(abi.encode(decisions.getPolicy(AGENT)), abi.encode(policy));

        IPolicies.Policy memory nothing;
        _setPolicy(nothing);
        VM.assertEq(abi.encode(decisions.getPolicy(AGENT)), abi.encode(nothing));
        _assertHold(_payment(address(token), 1), IPolicies.Hold.NoBudget);
    }

    function testOnlyTheOwnerSetsIt(address caller) public {
        VM.assume(caller != owner);
        VM.expectRevert(abi.encodeWithSelector(IAgentRegistry.NotOwner.selector, AGENT, caller));
        VM.prank(caller);
        decisions.setPolicy(AGENT, _policy(address(token)));
    }

    function testRefusesAPolicyThatMakesNoSense(uint8 fault) public {
        IPolicies.Policy memory policy = _policy(address(token));
        fault %= 5;
        if (fault == 0) policy.budgets = new IPolicies.Budget[](17);
        if (fault == 1) policy.budgets[1].asset = ETH;
        if (fault == 2) policy.budgets[1].period = 0;
        if (fault == 3) policy.approver = AGENT;
        if (fault == 4) policy.approver = 2 ** 64 + _mintHuman();
        VM.expectPartialRevert(
            [
                IPolicies.TooManyBudgets.selector,
                IPolicies.DuplicateBudget.selector,
                IPolicies.ZeroPeriod.selector,
                IPolicies.InvalidApprover.selector,
                IPolicies.InvalidApprover.selector
            ][fault]
        );
        VM.prank(owner);
        decisions.setPolicy(AGENT, policy);
    }

    function testThePeriodsBudgetStopsManyPaymentsUnderTheLimit(bool isEth, uint256 amount) public {
        amount = within(amount, PER_DECISION / 2, PER_DECISION);
        Verdict memory verdict = _payment(_asset(isEth), amount);
        for (uint256 i; i < 6; ++i) {
            verdict.key = bytes32(i);
            _decide(verdict);
        }
        VM.assertEq(_balance(_asset(isEth), PAYEE), PER_PERIOD - PER_PERIOD % amount);
        _assertHold(_payment(_asset(isEth), PER_PERIOD % amount), IPolicies.Hold.None);
        _assertHold(_payment(_asset(isEth), PER_PERIOD % amount + 1), IPolicies.Hold.OverPeriodBudget);
    }

    function testAWindowEndsAPeriodAfterItsFirstSpend(uint256 gap) public {
        uint256 end = block.timestamp + PERIOD;
        Verdict memory verdict = _payment(ETH, 3);
        _decide(verdict);
        VM.warp(end - within(gap, 1, PERIOD));
        verdict.key = "second";
        _decide(verdict);

        VM.warp(end - 1);
        VM.assertEq(_spent(ETH), 6);
        VM.warp(end);
        VM.assertEq(_spent(ETH), 0);
    }

    function testNoEditResetsWhatWasSpent(uint32 period) public {
        _decide(_payment(address(token), PER_DECISION));
        IPolicies.Policy memory policy;
        _setPolicy(policy);
        policy.anyPayee = true;
        policy.budgets = new IPolicies.Budget[](1);
        policy.budgets[0] = IPolicies.Budget(address(token), PER_DECISION, PER_DECISION, period | 1);
        _setPolicy(policy);

        VM.warp(block.timestamp + PERIOD - 1);
        _assertHold(_payment(address(token), 1), IPolicies.Hold.OverPeriodBudget);
    }
}
