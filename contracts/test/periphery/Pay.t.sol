// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity ^0.8.28;

import {IERC6551Executable} from "erc6551/interfaces/IERC6551Executable.sol";
import {IDecisions} from "../../src/interfaces/IDecisions.sol";
import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {Bound, ETH, Verdict} from "../../src/interfaces/Types.sol";
import {IRuns, Line, LineStatus} from "../../src/periphery/interfaces/IRuns.sol";
import {Payees} from "../../src/periphery/libraries/Payees.sol";
import {TestToken} from "../../src/testing/Tokens.sol";
import {AGENT, STRANGER} from "../support/Deployed.sol";
import {FUNDS, PAYEE, PER_DECISION} from "../support/Funded.sol";
import {FIRST, OTHER_PAYEE, Paying} from "../support/Paying.sol";
import {VM, within} from "../support/Vm.sol";

/// @title A payee that brings tokens into the account while it is paid
contract Releaser {
    TestToken private immutable _token;
    address private immutable _account;

    constructor(TestToken token, address account) {
        (_token, _account) = (token, account);
    }

    receive() external payable {
        _token.mint(_account, FUNDS);
    }
}

contract PayTest is Paying {
    function testFuzzPaysEachLineAndChargesTheTotal(bool isEth, uint256 pairs, uint256 each) public {
        (pairs, each) = (within(pairs, 1, 5), within(each, 1, PER_DECISION / 10));
        address asset = _asset(isEth);
        _decide(_run(IRuns.pay.selector, asset, _lines(1, 2 * pairs, each)));
        VM.assertEq(_balance(asset, PAYEE), pairs * each);
        VM.assertEq(_balance(asset, OTHER_PAYEE), pairs * each);
        VM.assertEq(_spent(asset), 2 * pairs * each);
        VM.assertEq(_balance(asset, address(runs)) + token.allowance(account, address(runs)), 0);
        VM.assertEq(runs.paidAt(AGENT, FIRST), block.number);
    }

    function testEmitsEachLine() public {
        Verdict memory verdict = _record(_run(_lines(1, 1, 5)));
        VM.expectEmit(address(runs));
        emit IRuns.Paid(AGENT, FIRST, account, PAYEE, address(token), 5);
        _execute(verdict);
    }

    function testPaysEthAndATokenTogether() public {
        _decide(_mixed(_lines(1, 2, 3), _lines(3, 1, 7)));
        VM.assertEq(abi.encode(_spent(ETH), _spent(address(token)), PAYEE.balance), abi.encode(7, 6, 7));
    }

    function testAKeyCannotBeInBothLists() public {
        _decideReverts(_mixed(_lines(1, 2, 3), _lines(1, 1, 7)), _paid());
    }

    function testPaysTokensThatReturnNothingKeepSharesOrTakeAFee() public {
        string[3] memory names = ["SilentToken", "ShareToken", "FeeToken"];
        for (uint256 i; i < names.length; ++i) {
            TestToken odd = TestToken(_deploy(names[i], ""));
            odd.mint(account, FUNDS);
            _setPolicy(_runPolicy(address(odd)));
            Verdict memory verdict = _run(IRuns.pay.selector, address(odd), _lines(10 * i + 1, 2, 1000));
            verdict.bounds = _losing(address(odd), 1996, 2004);
            _decide(verdict);
            VM.assertLe(990, odd.balanceOf(OTHER_PAYEE));
            VM.assertEq(odd.balanceOf(address(runs)), 0);
        }
    }

    function testTakesFromOneTo200Lines() public {
        _decideReverts(_run(_lines(1, 0, 1)), abi.encodeWithSelector(IRuns.WrongLineCount.selector, 0, 200));
        _decideReverts(_run(_lines(1, 201, 1)), abi.encodeWithSelector(IRuns.WrongLineCount.selector, 201, 200));
        _decide(_run(_lines(1, 200, 1)));
        VM.assertEq(_spent(address(token)), 200);
    }

    function testRefusesLinesOutOfOrderOrTwice() public {
        Line[] memory lines = _lines(1, 3, 1);
        for (uint256 key = 1; key < 3; ++key) {
            lines[2].key = bytes32(key);
            _decideReverts(_run(lines), abi.encodeWithSelector(IRuns.LineOutOfOrder.selector, key));
        }
    }

    function testRefusesLinesThatWouldLoseMoneyOrWasteAKey() public {
        address[5] memory payees = [PAYEE, address(0), account, address(runs), address(mandates)];
        for (uint256 i; i < payees.length; ++i) {
            Line[] memory lines = _lines(1, 1, i);
            lines[0].payee = payees[i];
            _decideReverts(_run(lines), abi.encodeWithSelector(IRuns.InvalidLine.selector, FIRST));
        }
    }

    function testRefusesEthThatNoLinePays() public {
        Verdict memory verdict = _run(_lines(1, 1, 1));
        verdict.action.value = 1;
        _decideReverts(verdict, abi.encodeWithSelector(IRuns.WrongValue.selector, 0, 1));
    }

    function testAFailingLineUndoesTheRestAndIsNamed() public {
        VM.etch(OTHER_PAYEE, hex"5f5ffd");
        bytes memory failure = abi.encodeWithSelector(IRuns.PaymentFailed.selector, 2, "");
        _decideReverts(_run(IRuns.pay.selector, ETH, _lines(1, 2, 1)), failure);
        VM.assertEq(PAYEE.balance + runs.paidAt(AGENT, FIRST), 0);
    }

    function testALinePaysOnceWhoeverFundsIt() public {
        _decide(_run(_lines(1, 1, 1)));
        _decideReverts(_run(_lines(1, 2, 2)), _paid());
        _decideReverts(_draw(_lines(1, 1, 1)), _paid());
        _decide(_draw(_lines(2, 1, 1)));
        _decideReverts(_run(_lines(2, 1, 1)), abi.encodeWithSelector(IRuns.LineAlreadyPaid.selector, 2));
    }

    function testAKeyStaysPaidAfterASale() public {
        _decide(_run(_lines(1, 1, 1)));
        _transfer(AGENT, buyer);
        _redefine(AGENT);
        _setPolicy(_runPolicy(address(token)));
        _decideReverts(_run(_lines(1, 1, 1)), _paid());
    }

    function testASingleDecisionKeepsItsKeyWhileOpenAndOnceExecuted() public {
        Verdict memory single = _payment(address(token), 1);
        single.key = FIRST;
        _record(single);
        _decideReverts(_run(_lines(1, 1, 1)), abi.encodeWithSelector(IRuns.LineHasOpenDecision.selector, FIRST));
        _execute(single);
        _decideReverts(_run(_lines(1, 1, 1)), _paid());
    }

    function testAnExpiredDecisionFreesItsKey() public {
        Verdict memory single = _payment(address(token), 1);
        (single.key, single.needsHuman) = (FIRST, true);
        _record(single);
        _decideReverts(_run(_lines(1, 1, 1)), abi.encodeWithSelector(IRuns.LineHasOpenDecision.selector, FIRST));
        VM.warp(single.deadline + 1);
        _decide(_run(_lines(1, 1, 1)));
        VM.assertEq(token.balanceOf(PAYEE), 1);
    }

    /// @dev The one order that the chain cannot stop. Committers ask `paidAt`.
    function testTheCoreDoesNotKnowThatARunPaidAKey() public {
        _decide(_run(_lines(1, 1, 1)));
        Verdict memory single = _payment(address(token), 1);
        single.key = FIRST;
        _decide(single);
        VM.assertEq(token.balanceOf(PAYEE), 2);
    }

    function testAnUnlistedPayeeNeedsTheApprover() public {
        Line[] memory lines = _lines(1, 2, 1);
        lines[1].payee = STRANGER;
        _decideReverts(_run(lines), abi.encodeWithSelector(IRuns.PayeeNotListed.selector, STRANGER));

        Verdict memory verdict = _run(IRuns.payConfirmed.selector, address(token), lines);
        _decide(verdict);
        _assertStatus(verdict, IDecisions.Status.AwaitingHuman);
        _confirm(verdict, owner, "");
        VM.assertEq(abi.encode(token.balanceOf(STRANGER), _spent(address(token))), abi.encode(1, 0));
    }

    function testListingTheTwinOpensNothing() public {
        _list(address(runs), IRuns.payConfirmed.selector);
        _decideReverts(
            _run(IRuns.payConfirmed.selector, address(token), _lines(1, 1, 1)),
            abi.encodeWithSelector(IRuns.ConfirmedRunsAreListed.selector, AGENT)
        );
    }

    function testARunOverTheBudgetWaitsForTheApprover() public {
        Verdict memory verdict = _run(_lines(1, 2, PER_DECISION));
        _decide(verdict);
        _assertStatus(verdict, IDecisions.Status.AwaitingHuman);
        _confirm(verdict, owner, "");
        VM.assertEq(token.balanceOf(PAYEE), PER_DECISION);
    }

    function testAPayeeWhoWasRemovedIsNotPaid() public {
        Verdict memory verdict = _record(_run(_lines(1, 1, 1)));
        IPolicies.Policy memory policy = _runPolicy(address(token));
        delete policy.payees;
        _setPolicy(policy);
        VM.expectRevert(abi.encodeWithSelector(IRuns.PayeeNotListed.selector, PAYEE));
        _execute(verdict);
    }

    function testAStandingAllowanceOfAnUnbudgetedTokenIsSafe() public {
        TestToken other = TestToken(_deploy("FeeToken", ""));
        other.mint(account, FUNDS);
        VM.prank(owner);
        IERC6551Executable(account).execute(address(other), 0, abi.encodeCall(other.approve, (address(runs), FUNDS)), 0);
        Verdict memory verdict = _run(IRuns.pay.selector, address(other), _lines(1, 1, FUNDS));
        (verdict.action.allowance, verdict.bounds) = (0, new Bound[](0));
        _decideReverts(verdict, abi.encodeWithSelector(IRuns.AssetHasNoBudget.selector, other));
    }

    function testAPayeeCannotHideTheTotalFromTheBudget() public {
        VM.etch(PAYEE, address(new Releaser(token, account)).code);
        Verdict memory verdict = _mixed(_lines(1, 1, FUNDS), _lines(2, 1, 1));
        verdict.bounds = _losing(ETH, 1, 1);
        _decideReverts(verdict, abi.encodeWithSelector(IRuns.PaidBack.selector, token));
    }

    function testNobodyElseUsesAnAgentsKeys() public {
        Line[] memory none;
        VM.expectRevert(abi.encodeWithSelector(IRuns.NotAccount.selector, AGENT, this));
        runs.pay(AGENT, address(token), _lines(1, 1, 1), none);
        VM.expectRevert(abi.encodeWithSelector(IRuns.NotMandates.selector, this));
        runs.record(AGENT, funder, address(token), _lines(1, 1, 1));
    }

    function testCheckSaysWhatStandsInEachLinesWay() public {
        _decide(_run(_lines(1, 1, 1)));
        Verdict memory single = _payment(address(token), 1);
        single.key = bytes32(uint256(2));
        _record(single);
        Line[] memory lines = _lines(1, 4, 1);
        (lines[2].amount, lines[3].payee) = (0, STRANGER);
        VM.assertEq(
            abi.encodePacked(runs.check(AGENT, address(token), lines, _lines(5, 1, 1))),
            abi.encode(LineStatus.Paid, LineStatus.Open, LineStatus.Invalid, LineStatus.PayeeNotListed, LineStatus.Payable)
        );
        VM.assertEq(uint256(runs.check(AGENT, STRANGER, _lines(5, 1, 1), lines)[0]), uint256(LineStatus.NoBudget));
    }

    /// @dev Small addresses, so that they collide, repeat and include zero.
    function testFuzzTheSetOfPayeesAgreesWithTheList(uint8[] memory small, uint160 high) public pure {
        address[] memory payees = new address[](small.length % 24);
        bool[32] memory listed;
        for (uint256 i; i < payees.length; ++i) {
            (payees[i], listed[small[i] % 32]) = (address(high ^ (small[i] % 32)), true);
        }
        address[] memory set = Payees.toSet(payees);
        for (uint160 i; i < 32; ++i) {
            VM.assertEq(Payees.has(set, address(high ^ i)), listed[i] && high != i);
        }
    }

    function _mixed(Line[] memory lines, Line[] memory ethLines) private returns (Verdict memory verdict) {
        verdict = _run(lines);
        verdict.action.data = abi.encodeCall(IRuns.pay, (AGENT, address(token), lines, ethLines));
        uint256 value = verdict.action.value = _total(ethLines);
        Bound[] memory bounds = new Bound[](2);
        (bounds[0], bounds[1]) = (_losing(ETH, value, value)[0], verdict.bounds[0]);
        verdict.bounds = bounds;
    }

    function _paid() private pure returns (bytes memory) {
        return abi.encodeWithSelector(IRuns.LineAlreadyPaid.selector, FIRST);
    }
}
