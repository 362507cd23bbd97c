// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {IDecisions} from "../../src/interfaces/IDecisions.sol";
import {IInteractionLedger} from "../../src/interfaces/IInteractionLedger.sol";
import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {Action, Bound, ETH, Signature, Verdict} from "../../src/interfaces/Types.sol";
import {TestToken} from "../../src/testing/Tokens.sol";
import {Certifying} from "./Certifying.sol";
import {AGENT} from "./Deployed.sol";
import {VM} from "./Vm.sol";

uint256 constant FUNDS = 1000 ether;
uint128 constant PER_DECISION = 10 ether;
uint128 constant PER_PERIOD = 25 ether;
uint32 constant PERIOD = 1 days;
address constant PAYEE = address(0x9a7ee);
bytes32 constant KEY = keccak256("invoice-42");
bytes32 constant ID = keccak256(abi.encode(AGENT, KEY));

/// @title An agent with ETH and a token, and a budget for each
abstract contract Funded is Certifying {
    TestToken internal token;

    function setUp() public virtual override {
        super.setUp();
        token = TestToken(_deploy("TestToken", abi.encode("Dollar", "USD", 18)));
        token.mint(account, FUNDS);
        VM.deal(account, FUNDS);
        _setPolicy(_policy(address(token)));
    }

    function _setPolicy(IPolicies.Policy memory policy) internal {
        VM.prank(registry.ownerOf(AGENT));
        decisions.setPolicy(AGENT, policy);
    }

    function _list(address target, bytes4 selector) internal {
        IPolicies.Policy memory policy = _policy(address(token));
        policy.calls = new IPolicies.Call[](1);
        policy.calls[0] = IPolicies.Call(target, selector);
        _setPolicy(policy);
    }

    /// @notice Commits a verdict and executes it if the policy allows.
    function _decide(Verdict memory verdict) internal {
        IInteractionLedger.Commit memory batch = _carrying(verdict);
        ledger.commitAndExecute(batch, _sign(batch));
    }

    function _decideReverts(Verdict memory verdict, bytes memory reason) internal {
        IInteractionLedger.Commit memory batch = _carrying(verdict);
        Signature memory signature = _sign(batch);
        VM.expectRevert(reason);
        ledger.commitAndExecute(batch, signature);
    }

    /// @notice Commits a verdict and leaves it open.
    function _record(Verdict memory verdict) internal returns (Verdict memory) {
        _commit(_carrying(verdict));
        return verdict;
    }

    function _execute(Verdict memory verdict) internal {
        decisions.execute(_idOf(verdict), verdict.action, verdict.bounds);
    }

    function _confirm(Verdict memory verdict, address caller, bytes memory signature) internal {
        VM.prank(caller);
        decisions.confirm(_idOf(verdict), verdict.action, verdict.bounds, signature);
    }

    function _carrying(Verdict memory verdict) internal view returns (IInteractionLedger.Commit memory batch) {
        batch = _batch(AGENT, 1);
        batch.verdicts = new Verdict[](1);
        batch.verdicts[0] = verdict;
    }

    function _approval(address target, bytes memory data) internal view returns (Verdict memory verdict) {
        (verdict.key, verdict.attempt, verdict.approved) = (KEY, 1, true);
        verdict.deadline = uint40(block.timestamp + 7 days);
        (verdict.action.target, verdict.action.data) = (target, data);
    }

    /// @notice An approval to pay `PAYEE`, bounded to exactly that.
    function _payment(address asset, uint256 amount) internal view returns (Verdict memory verdict) {
        verdict = _approval(asset, abi.encodeCall(IERC20.transfer, (PAYEE, amount)));
        if (asset == ETH) verdict.action = Action(PAYEE, amount, "", address(0), 0);
        verdict.bounds = _losing(asset, amount, amount);
    }

    function _asset(bool isEth) internal view returns (address) {
        return isEth ? ETH : address(token);
    }

    function _balance(address asset, address holder) internal view returns (uint256) {
        return asset == ETH ? holder.balance : IERC20(asset).balanceOf(holder);
    }

    function _spent(address asset) internal view returns (uint256 spent) {
        (spent,) = decisions.spentOf(AGENT, asset);
    }

    function _assertStatus(Verdict memory verdict, IDecisions.Status status) internal view {
        VM.assertEq(uint256(decisions.statusOf(_idOf(verdict))), uint256(status));
    }

    function _assertHold(Verdict memory verdict, IPolicies.Hold hold) internal view {
        VM.assertEq(uint256(decisions.preview(AGENT, verdict.action, verdict.bounds)), uint256(hold));
    }

    function _policy(address asset) internal pure returns (IPolicies.Policy memory policy) {
        policy.anyPayee = true;
        policy.budgets = new IPolicies.Budget[](2);
        policy.budgets[0] = IPolicies.Budget(ETH, PER_DECISION, PER_PERIOD, PERIOD);
        policy.budgets[1] = IPolicies.Budget(asset, PER_DECISION, PER_PERIOD, PERIOD);
    }

    function _losing(address asset, uint256 least, uint256 most) internal pure returns (Bound[] memory bounds) {
        bounds = new Bound[](1);
        bounds[0] = Bound(asset, -int256(most), -int256(least));
    }

    function _idOf(Verdict memory verdict) internal pure returns (bytes32) {
        return keccak256(abi.encode(AGENT, verdict.key));
    }

    function _wrongStatus(IDecisions.Status status) internal pure returns (bytes memory) {
        return abi.encodeWithSelector(IDecisions.WrongStatus.selector, ID, status);
    }
}
