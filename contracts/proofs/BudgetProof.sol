// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IDecisions} from "../src/interfaces/IDecisions.sol";
import {IPolicies} from "../src/interfaces/IPolicies.sol";
import {Action, Bound, Verdict} from "../src/interfaces/Types.sol";
import {Line} from "../src/periphery/interfaces/IRuns.sol";
import {VM} from "../test/support/Vm.sol";
import {AGENT, OWNER, PAYEE, START, STRANGER, World} from "./World.sol";

/// @title A committee that signs anything spends no more than the budget
contract BudgetProof is World {
    /// @dev What the committee is free to choose.
    struct Choice {
        uint256 first;
        uint256 second;
        bool toStranger;
        uint256 allowance;
        bool bounded;
        int256 min;
        int256 max;
    }

    function setUp() public override {
        super.setUp();
        _fund(account);
    }

    /// @notice The step of an induction, as in `MandateProof`, for a run of two lines.
    function proveRun(uint128 spent, uint32 window, Limits memory limits, uint32 wait, Choice memory choice) public {
        Line[] memory lines = new Line[](2);
        lines[0] = Line("a", PAYEE, choice.first);
        lines[1] = Line("b", PAYEE, choice.second);
        if (choice.toStranger) lines[1].payee = STRANGER;
        bytes memory data = abi.encodeCall(runs.pay, (AGENT, address(token), lines, new Line[](0)));
        _step(spent, window, limits, wait, Action(address(runs), 0, data, address(token), choice.allowance), choice);
    }

    /// @notice The same for a single payment.
    function provePayment(uint128 spent, uint32 window, Limits memory limits, uint32 wait, Choice memory choice) public {
        Action memory action = _transfer(PAYEE, choice.first);
        if (choice.toStranger) action = _transfer(STRANGER, choice.first);
        _step(spent, window, limits, wait, action, choice);
    }

    function _step(
        uint128 spent,
        uint32 window,
        Limits memory limits,
        uint32 wait,
        Action memory action,
        Choice memory choice
    ) private {
        _setPolicy(Limits(type(uint128).max, type(uint128).max, window));
        if (spent != 0) _spend("earlier", _transfer(PAYEE, spent), _bound(-int256(uint256(type(uint128).max)), 0));
        _setPolicy(limits);
        _wait(wait);

        uint256 taken = _spend("later", action, choice.bounded ? _bound(choice.min, choice.max) : new Bound[](0));
        VM.assume(taken != 0);

        bool sameWindow = spent != 0 && wait < window;
        uint256 inWindow = sameWindow ? spent + taken : taken;
        assert(taken <= limits.perDecision && inWindow <= limits.perPeriod);
        assert(token.balanceOf(STRANGER) == 0 && token.allowance(account, address(runs)) == 0);
        (uint256 recorded, uint256 windowEnd) = decisions.spentOf(AGENT, address(token));
        assert(recorded == inWindow);
        assert(windowEnd == (sameWindow ? uint256(START) + window : block.timestamp + limits.period));
    }

    function _setPolicy(Limits memory limits) private {
        IPolicies.Policy memory policy =
            IPolicies.Policy(new IPolicies.Budget[](1), false, new address[](1), new IPolicies.Call[](1), 0);
        policy.budgets[0] = IPolicies.Budget(address(token), limits.perDecision, limits.perPeriod, limits.period);
        policy.payees[0] = PAYEE;
        policy.calls[0] = IPolicies.Call(address(runs), runs.pay.selector);
        VM.prank(OWNER);
        VM.assume(_attempt(address(decisions), abi.encodeCall(decisions.setPolicy, (AGENT, policy))));
    }

    /// @dev A call that reverts changes nothing, so only those that succeed are followed.
    function _spend(bytes32 key, Action memory action, Bound[] memory bounds) private returns (uint256) {
        uint256 before = token.balanceOf(account);
        Verdict memory verdict = Verdict(key, 1, true, false, type(uint40).max, action, bounds);
        VM.assume(_attempt(address(decisions), abi.encodeCall(IDecisions.decide, (AGENT, 1, 0, verdict, true))));
        return before - token.balanceOf(account);
    }

    function _transfer(address payee, uint256 amount) private view returns (Action memory) {
        return Action(address(token), 0, abi.encodeCall(token.transfer, (payee, amount)), address(0), 0);
    }

    function _bound(int256 min, int256 max) private view returns (Bound[] memory bounds) {
        bounds = new Bound[](1);
        bounds[0] = Bound(address(token), min, max);
    }
}
