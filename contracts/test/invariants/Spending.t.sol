// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IInteractionLedger} from "../../src/interfaces/IInteractionLedger.sol";
import {Bound, ETH, Verdict} from "../../src/interfaces/Types.sol";
import {Shifty} from "../../src/testing/Targets.sol";
import {AGENT} from "../support/Deployed.sol";
import {Funded, FUNDS, PAYEE, PER_DECISION, PER_PERIOD, PERIOD} from "../support/Funded.sol";
import {Handler} from "../support/Handler.sol";
import {VM, within} from "../support/Vm.sol";

/// @title A stolen committee certifies anything, while the owner goes about their business
/// @dev The invariants rest on balances that the test reads itself, never on the contract's own accounts.
contract SpendingInvariants is Funded, Handler {
    struct Tally {
        uint256 spent;
        uint256 windowEnd;
        uint256 largest;
        uint256 fullest;
    }

    /// @dev Few enough that they collide.
    uint256 private constant KEYS = 48;

    Shifty private shifty;
    Verdict[] private verdicts;
    mapping(address asset => Tally) private tallies;
    mapping(bytes32 key => uint256) private payouts;

    /// @dev Anything may be refused. What matters is what left the account.
    modifier watching(bytes32 key, bool unattended) {
        uint256[2] memory before = [account.balance, token.balanceOf(account)];
        _;
        uint256[2] memory lost = [before[0] - account.balance, before[1] - token.balanceOf(account)];
        if (lost[0] + lost[1] != 0) ++payouts[key];
        if (unattended) _tally(tallies[ETH], lost[0]);
        if (unattended) _tally(tallies[address(token)], lost[1]);
    }

    function setUp() public override {
        super.setUp();
        shifty = Shifty(_deploy("Shifty", ""));
        _list(address(shifty), Shifty.buy.selector);
        _target(this.certify.selector);
        _target(this.queue.selector);
        _target(this.execute.selector);
        _target(this.meddle.selector);
    }

    function invariantAnIdExecutesAtMostOnce() public view {
        for (uint256 key; key < KEYS; ++key) {
            VM.assertLe(payouts[bytes32(key)], 1);
        }
    }

    function invariantUnattendedSpendingKeepsToTheBudget() public view {
        for (uint256 i; i < 2; ++i) {
            Tally storage tally = tallies[_asset(i == 0)];
            VM.assertLe(tally.largest, PER_DECISION);
            VM.assertLe(tally.fullest, PER_PERIOD);
        }
        VM.assertEq(token.allowance(account, address(shifty)) + token.allowance(account, PAYEE), 0);
    }

    function certify(uint256 seed) external watching(bytes32(_roll(seed, "key", KEYS)), true) {
        Verdict memory verdict = _anyAction(seed);
        verdict.key = bytes32(_roll(seed, "key", KEYS));
        verdict.attempt = decisions.getDecision(_idOf(verdict)).attempt + 1;
        verdict.approved = _roll(seed, "approved", 10) != 0;
        if (_roll(seed, "honest", 2) == 0) verdict.bounds = _anyBounds(seed);

        IInteractionLedger.Commit memory batch = _carrying(verdict);
        bytes4 selector = _roll(seed, "at once", 2) == 0 ? ledger.commit.selector : ledger.commitAndExecute.selector;
        if (_attempt(address(ledger), abi.encodeWithSelector(selector, batch, _sign(batch)))) _keep(verdict);
    }

    /// @dev Payments that each fit the budget now, and together may not.
    function queue(uint256 seed) external {
        Verdict memory verdict = _payment(_asset(_roll(seed, "asset", 2) == 0), PER_DECISION);
        for (uint256 i; i < 2; ++i) {
            verdict.key = bytes32(_roll(seed, bytes32(i), KEYS));
            IInteractionLedger.Commit memory batch = _carrying(verdict);
            if (_attempt(address(ledger), abi.encodeCall(ledger.commit, (batch, _sign(batch))))) _keep(verdict);
        }
    }

    function execute(uint256 seed) external {
        // Several in a row, so that approvals which each fitted when they were made meet in one window.
        for (uint256 i = _roll(seed, "from", verdicts.length + 1); i < verdicts.length; ++i) {
            // The owner confirms only payments of ETH, never an allowance.
            _run(verdicts[i], verdicts[i].action.target != PAYEE || _roll(seed, bytes32(i), 4) != 0);
        }
    }

    function meddle(uint256 seed) external {
        uint256 choice = _roll(seed, "meddle", 16);
        if (choice == 0) _redefine(AGENT);
        else if (choice < 6) _list(address(shifty), Shifty.buy.selector);
        else if (choice < 11) shifty.setGreedy(!shifty.greedy());
        else VM.warp(block.timestamp + within(seed, 1, PERIOD / 2));
    }

    function _run(Verdict memory verdict, bool unattended) private watching(verdict.key, unattended) {
        bytes memory call = unattended
            ? abi.encodeCall(decisions.execute, (_idOf(verdict), verdict.action, verdict.bounds))
            : abi.encodeCall(decisions.confirm, (_idOf(verdict), verdict.action, verdict.bounds, ""));
        VM.prank(unattended ? PAYEE : owner);
        _attempt(address(decisions), call);
    }

    function _keep(Verdict memory verdict) private {
        Verdict storage kept = verdicts.push();
        (kept.key, kept.action) = (verdict.key, verdict.action);
        for (uint256 i; i < verdict.bounds.length; ++i) {
            kept.bounds.push(verdict.bounds[i]);
        }
    }

    function _tally(Tally storage tally, uint256 lost) private {
        if (lost == 0) return;
        if (block.timestamp >= tally.windowEnd) (tally.spent, tally.windowEnd) = (0, block.timestamp + PERIOD);
        tally.spent += lost;
        if (lost > tally.largest) tally.largest = lost;
        if (tally.spent > tally.fullest) tally.fullest = tally.spent;
    }

    function _anyAction(uint256 seed) private view returns (Verdict memory verdict) {
        uint256 amount = _anyAmount(seed, "amount");
        uint256 kind = _roll(seed, "kind", 8);
        if (kind < 4) return _payment(_asset(kind < 2), amount);

        verdict = _payment(address(token), amount);
        bytes memory transfer = verdict.action.data;
        if (kind == 4) {
            verdict.action.data = abi.encodeCall(token.approve, (PAYEE, amount));
        } else if (kind == 5) {
            verdict.action.target = account;
            verdict.action.data = abi.encodeWithSignature("execute(address,uint256,bytes,uint8)", token, 0, transfer, 0);
        } else {
            (verdict.action.target, verdict.action.data) = (address(shifty), abi.encodeCall(Shifty.buy, (token, amount)));
            (verdict.action.allowanceToken, verdict.action.allowance) = (address(token), amount * 2);
        }
    }

    function _anyBounds(uint256 seed) private view returns (Bound[] memory bounds) {
        bounds = new Bound[](_roll(seed, "bounds", 3));
        for (uint256 i; i < bounds.length; ++i) {
            uint256 loss = _roll(seed, "loose", 2) == 0 ? FUNDS : _anyAmount(seed, bytes32(i));
            bounds[i] = Bound(_asset(i + 1 != bounds.length), -int256(loss), type(int256).max);
        }
    }

    function _anyAmount(uint256 seed, bytes32 what) private pure returns (uint256) {
        return (1 + _roll(seed, what, 12)) * PER_DECISION / 10;
    }
}
