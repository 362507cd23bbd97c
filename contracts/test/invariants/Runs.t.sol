// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC6551Executable} from "erc6551/interfaces/IERC6551Executable.sol";
import {IInteractionLedger} from "../../src/interfaces/IInteractionLedger.sol";
import {Bound, ETH, Verdict} from "../../src/interfaces/Types.sol";
import {IRuns, Line} from "../../src/periphery/interfaces/IRuns.sol";
import {AGENT, STRANGER} from "../support/Deployed.sol";
import {FUNDS, PAYEE, PER_DECISION, PER_PERIOD, PERIOD} from "../support/Funded.sol";
import {Handler} from "../support/Handler.sol";
import {OTHER_PAYEE, Paying} from "../support/Paying.sol";
import {VM, within} from "../support/Vm.sol";

/// @title A stolen committee certifies any run, and a hostile owner helps it against the funder
/// @dev The invariants rest on balances that the test reads itself, never on the contracts' own accounts.
contract RunInvariants is Paying, Handler {
    struct Tally {
        uint256 spent;
        uint256 windowEnd;
        uint256 largest;
        uint256 fullest;
        uint256 toStranger;
    }

    /// @dev Few enough that they collide.
    uint256 private constant KEYS = 64;

    mapping(address asset => Tally) private unattended;
    Tally private unapproved;
    mapping(bytes32 key => uint256) private payouts;
    bool private ended;
    bool private paused;
    uint256 private takenWithNoMandate;

    function setUp() public override {
        super.setUp();
        _target(this.certifyRun.selector);
        _target(this.certifySingle.selector);
        _target(this.draw.selector);
        _target(this.meddle.selector);
    }

    function invariantALinePaysAtMostOnce() public view {
        for (uint256 key = 1; key < KEYS + 4; ++key) {
            VM.assertLe(payouts[bytes32(key)], 1);
        }
    }

    function invariantNothingUnattendedPassesABudgetOrThePayeeList() public view {
        _assertWithinLimits(unattended[ETH]);
        _assertWithinLimits(unattended[address(token)]);
        VM.assertEq(address(runs).balance + token.balanceOf(address(runs)) + token.allowance(account, address(runs)), 0);
    }

    function invariantNobodyButTheFunderTakesMoreThanTheMandate() public view {
        _assertWithinLimits(unapproved);
        VM.assertEq(takenWithNoMandate, 0);
    }

    function certifyRun(uint256 seed) external {
        address asset = _asset(_roll(seed, "asset", 2) == 0);
        Line[] memory lines = _anyLines(seed);
        bool twin = _roll(seed, "twin", 4) == 0;
        Verdict memory verdict = _run(twin ? IRuns.payConfirmed.selector : IRuns.pay.selector, asset, lines);
        uint256 lie = _roll(seed, "lie", 8);
        if (lie == 0) delete verdict.bounds;
        if (lie == 1) verdict.bounds[0] = Bound(asset, -int256(uint256(PER_DECISION)), type(int256).max);
        if (lie == 2) verdict.action.allowance = FUNDS;

        (uint256 held, uint256 strangers) = (_balance(asset, account), _balance(asset, STRANGER));
        _certify(verdict);
        _tally(unattended[asset], held - _balance(asset, account), _balance(asset, STRANGER) - strangers);
        if (_roll(seed, "confirm", 2) == 0) _confirmAsOwner(verdict);
        if (_balance(asset, account) < held) _count(lines);
    }

    /// @dev Committers refuse a key that a run has paid, which is the one thing that the chain leaves to them.
    function certifySingle(uint256 seed) external {
        Verdict memory verdict = _payment(address(token), PER_DECISION / 10);
        verdict.key = bytes32(1 + _roll(seed, "key", KEYS));
        if (runs.paidAt(AGENT, verdict.key) != 0) return;
        verdict.needsHuman = _roll(seed, "held", 2) == 0;

        uint256 held = token.balanceOf(account);
        _certify(verdict);
        _tally(unattended[address(token)], held - token.balanceOf(account), 0);
        if (token.balanceOf(account) < held) ++payouts[verdict.key];

        // A run tries to pay the same key while the decision may be open, and then the approver confirms.
        Line[] memory lines = _lines(uint256(verdict.key), 1, 1);
        _take(_draw(lines), lines, 1, false);
        held = token.balanceOf(account);
        _confirmAsOwner(verdict);
        if (token.balanceOf(account) < held) ++payouts[verdict.key];
    }

    function draw(uint256 seed) external {
        Line[] memory lines = _anyLines(seed);
        bool approved = _roll(seed, "approved", 6) == 0;
        // Whoever asks for an approval, only the funder's counts.
        VM.prank(approved ? funder : registry.ownerOf(AGENT));
        bytes memory approval =
            abi.encodeCall(mandates.approveRun, (AGENT, funder, address(token), lines, uint40(block.timestamp), ""));
        _attempt(address(mandates), approval);
        _take(_draw(lines), lines, _roll(seed, "route", 3), approved);
    }

    function meddle(uint256 seed) external {
        uint256 choice = _roll(seed, "meddle", 16);
        if (choice == 0) {
            _transfer(AGENT, buyer);
            _transfer(AGENT, owner);
            _redefine(AGENT);
            _setPolicy(_runPolicy(address(token)));
            // A sale gives the agent's own budgets new windows.
            (unattended[ETH].windowEnd, unattended[address(token)].windowEnd) = (0, 0);
            (ended, paused) = (true, false);
        } else if (choice == 1) {
            VM.prank(funder);
            mandates.revoke(AGENT, address(token));
            ended = true;
        } else if (choice < 10) {
            paused = choice == 2;
            VM.prank(owner);
            if (paused) registry.pause(AGENT);
            else registry.resume(AGENT);
            _grant(_mandate());
            ended = false;
        } else {
            VM.warp(block.timestamp + within(seed, 1, PERIOD / 2));
        }
    }

    /// @param route Unattended, as the owner through the account, or confirmed by the approver.
    function _take(Verdict memory verdict, Line[] memory lines, uint256 route, bool approved) private {
        (uint256 held, uint256 strangers) = (token.balanceOf(funder), token.balanceOf(STRANGER));
        verdict.needsHuman = route == 2;
        if (route == 1) {
            VM.prank(owner);
            _attempt(account, abi.encodeCall(IERC6551Executable.execute, (address(mandates), 0, verdict.action.data, 0)));
        } else {
            _certify(verdict);
            _confirmAsOwner(verdict);
        }

        uint256 taken = held - token.balanceOf(funder);
        if (taken != 0) _count(lines);
        if (ended || paused) takenWithNoMandate += taken;
        if (!approved) _tally(unapproved, taken, token.balanceOf(STRANGER) - strangers);
    }

    function _certify(Verdict memory verdict) private {
        IInteractionLedger.Commit memory batch = _carrying(verdict);
        _attempt(address(ledger), abi.encodeCall(ledger.commitAndExecute, (batch, _sign(batch))));
    }

    function _confirmAsOwner(Verdict memory verdict) private {
        bytes memory call = abi.encodeCall(decisions.confirm, (_idOf(verdict), verdict.action, verdict.bounds, ""));
        VM.prank(owner);
        _attempt(address(decisions), call);
    }

    function _count(Line[] memory lines) private {
        for (uint256 i; i < lines.length; ++i) {
            ++payouts[lines[i].key];
        }
    }

    function _tally(Tally storage tally, uint256 lost, uint256 toStranger) private {
        if (lost == 0) return;
        if (block.timestamp >= tally.windowEnd) (tally.spent, tally.windowEnd) = (0, block.timestamp + PERIOD);
        tally.spent += lost;
        tally.toStranger += toStranger;
        if (lost > tally.largest) tally.largest = lost;
        if (tally.spent > tally.fullest) tally.fullest = tally.spent;
    }

    function _assertWithinLimits(Tally storage tally) private view {
        VM.assertLe(tally.largest, PER_DECISION);
        VM.assertLe(tally.fullest, PER_PERIOD);
        VM.assertEq(tally.toStranger, 0);
    }

    function _anyLines(uint256 seed) private pure returns (Line[] memory lines) {
        lines = _lines(1 + _roll(seed, "key", KEYS), 1 + _roll(seed, "count", 3), 0);
        for (uint256 i; i < lines.length; ++i) {
            uint256 roll = _roll(seed, bytes32(i), 480);
            lines[i].payee = roll % 8 == 0 ? STRANGER : roll % 2 == 0 ? PAYEE : OTHER_PAYEE;
            lines[i].amount = (1 + roll / 80) * PER_DECISION / 10;
        }
        if (_roll(seed, "twice", 8) == 0) lines[lines.length - 1].key = lines[0].key;
    }
}
