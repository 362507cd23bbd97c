// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Execution} from "../../src/decisions/Execution.sol";
import {IDecisions} from "../../src/interfaces/IDecisions.sol";
import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {Bound, ETH, Verdict} from "../../src/interfaces/Types.sol";
import {Balances} from "../../src/libraries/Balances.sol";
import {Shifty} from "../../src/testing/Targets.sol";
import {TestToken} from "../../src/testing/Tokens.sol";
import {AGENT, STRANGER} from "../support/Deployed.sol";
import {Funded, FUNDS, PAYEE, PER_DECISION} from "../support/Funded.sol";
import {VM, within} from "../support/Vm.sol";

/// @title An execution is judged by balances, not by what the payload or the target claims
contract BoundsTest is Funded {
    Shifty private shifty;

    function setUp() public override {
        super.setUp();
        shifty = Shifty(_deploy("Shifty", ""));
    }

    function testChargesWhatLeftWithinInclusiveBounds(uint8 price, uint8 least, uint8 most) public {
        if (least > most) (least, most) = (most, least);
        Verdict memory verdict = _purchase(price);
        verdict.bounds = _losing(address(token), least, most);
        if (price < least || price > most) {
            return _decideReverts(verdict, _outOfBounds(verdict, price));
        }
        _decide(verdict);
        VM.assertEq(_spent(address(token)), price);
        VM.assertEq(token.allowance(account, address(shifty)), 0);
    }

    function testATargetThatTurnsGreedyRevertsEvenWhenConfirmed(uint256 price) public {
        Verdict memory verdict = _record(_purchase(within(price, 1, PER_DECISION)));
        shifty.setGreedy(true);
        VM.expectRevert(_outOfBounds(verdict, FUNDS));
        _execute(verdict);
        VM.expectRevert(_outOfBounds(verdict, FUNDS));
        _confirm(verdict, owner, "");
        _assertStatus(verdict, IDecisions.Status.Approved);
    }

    function testARefundIsNotSpendingAndAMissingOneReverts(bool greedy) public {
        _list(address(shifty), Shifty.deposit.selector);
        Verdict memory verdict = _approval(address(shifty), abi.encodeCall(Shifty.deposit, ()));
        (verdict.action.value, verdict.bounds) = (2 ether, _losing(ETH, 1 ether, 1 ether));
        shifty.setGreedy(greedy);
        if (greedy) return _decideReverts(verdict, _outOfBounds(verdict, 2 ether));
        _decide(verdict);
        VM.assertEq(_spent(ETH), 1 ether);
    }

    function testABalanceWithNoBoundMayNotFall(bool isEth) public {
        Verdict memory verdict = isEth ? _payment(ETH, 1) : _purchase(1);
        delete verdict.bounds;
        _decideReverts(
            verdict, abi.encodeWithSelector(Execution.OutOfBounds.selector, _asset(isEth), -1, 0, type(int256).max)
        );
    }

    function testBoundsOnOtherAssetsDoNotHideABudgetedToken(bool budgeted) public {
        Verdict memory verdict = _purchase(1);
        IPolicies.Policy memory policy = decisions.getPolicy(AGENT);
        if (budgeted) policy.budgets[0].asset = STRANGER;
        _setPolicy(policy);
        verdict.bounds = new Bound[](2);
        verdict.bounds[1].asset = STRANGER;
        _decideReverts(verdict, abi.encodeWithSelector(Execution.OutOfBounds.selector, token, -1, 0, type(int256).max));
    }

    function testPaysATokenThatReturnsNothing(uint256 amount) public {
        amount = within(amount, 1, PER_DECISION);
        address silent = _fund("SilentToken");
        _decide(_payment(silent, amount));
        VM.assertEq(_balance(silent, PAYEE), amount);
    }

    function testChargesATokensFeeToTheBudget(uint256 amount) public {
        amount = within(amount, 100, PER_DECISION);
        address taxed = _fund("FeeToken");
        _decide(_payment(taxed, amount));
        VM.assertEq(_balance(taxed, PAYEE), amount - amount / 100);
        VM.assertEq(_spent(taxed), amount);
    }

    function testATransferThatMovesNothingIsNeverExecuted(bool hasCode, bool confirmed) public {
        address dud = hasCode ? _fund("FalseToken") : STRANGER;
        _setPolicy(_policy(dud));
        Verdict memory verdict = _payment(dud, 5);
        verdict.bounds = _losing(dud, 0, 5);
        _record(verdict);
        VM.expectRevert(abi.encodeWithSelector(Execution.NothingMoved.selector, dud));
        if (confirmed) _confirm(verdict, owner, "");
        else _execute(verdict);
    }

    function testATokenThatNobodyWatchesMustMoveToo() public {
        address dud = _deploy("FalseToken", "");
        Verdict memory verdict = _payment(dud, 5);
        delete verdict.bounds;
        _record(verdict);
        VM.expectRevert(abi.encodeWithSelector(Execution.NothingMoved.selector, dud));
        _confirm(verdict, owner, "");
    }

    function testACallOrAnAllowanceNeedsCodeToAnswerIt() public {
        _list(STRANGER, "ping");
        _decideReverts(
            _approval(STRANGER, "ping"), abi.encodeWithSelector(Execution.TargetHasNoCode.selector, STRANGER)
        );
        Verdict memory verdict = _purchase(1);
        verdict.action.allowanceToken = STRANGER;
        _record(verdict);
        VM.expectPartialRevert(Execution.AllowanceFailed.selector);
        _confirm(verdict, owner, "");
    }

    function testAnUnreadableBalanceStopsExecution() public {
        _setPolicy(_policy(address(shifty)));
        _decideReverts(_payment(ETH, 1), abi.encodeWithSelector(Balances.BalanceUnreadable.selector, shifty));
    }

    function _fund(string memory name) private returns (address asset) {
        asset = _deploy(name, "");
        TestToken(asset).mint(account, FUNDS);
        _setPolicy(_policy(asset));
    }

    function _purchase(uint256 price) private returns (Verdict memory verdict) {
        _list(address(shifty), Shifty.buy.selector);
        verdict = _approval(address(shifty), abi.encodeCall(Shifty.buy, (token, price)));
        (verdict.action.allowanceToken, verdict.action.allowance) = (address(token), FUNDS);
        verdict.bounds = _losing(address(token), price, price);
    }

    function _outOfBounds(Verdict memory verdict, uint256 lost) private pure returns (bytes memory) {
        (address asset, int256 min, int256 max) = (verdict.bounds[0].asset, verdict.bounds[0].min, verdict.bounds[0].max);
        return abi.encodeWithSelector(Execution.OutOfBounds.selector, asset, -int256(lost), min, max);
    }
}
