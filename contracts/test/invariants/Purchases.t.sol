// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IInteractionLedger} from "../../src/interfaces/IInteractionLedger.sol";
import {Bound, Verdict} from "../../src/interfaces/Types.sol";
import {IPurchases} from "../../src/periphery/interfaces/IPurchases.sol";
import {Buying, CALLER_KEY, LIFETIME} from "../support/Buying.sol";
import {AGENT, STRANGER} from "../support/Deployed.sol";
import {FUNDS, PAYEE, PER_DECISION, PER_PERIOD, PERIOD} from "../support/Funded.sol";
import {Handler} from "../support/Handler.sol";
import {VM, within} from "../support/Vm.sol";

/// @title A stolen committee, which also holds the caller's key, buys, takes and refunds as it likes
/// @dev The invariants rest on balances that the test reads itself, never on the contracts' own accounts.
contract PurchaseInvariants is Buying, Handler {
    uint256 private constant BYSTANDERS = 7 ether;

    IPurchases.Order[] private orders;
    address[] private purses;
    address private bystander;

    uint256 private spent;
    uint256 private windowEnd;
    uint256 private largest;
    uint256 private fullest;
    /// @dev The orders before this one were made before the last sale.
    uint256 private firstSinceSale;
    bool private paused;
    uint256 private takenWhenVoid;

    function setUp() public override {
        super.setUp();
        // Another agent's purchase, under the nonce of this one's second.
        uint256 other = _mint("bystander");
        address others = registry.accountOf(other);
        usd.mint(others, BYSTANDERS);
        VM.prank(owner);
        decisions.setPolicy(other, _policy(address(usd)));
        VM.startPrank(others);
        usd.approve(address(purchases), BYSTANDERS);
        purchases.buy(other, IPurchases.Order(bytes32(uint256(3)), address(usd), PAYEE, BYSTANDERS, owner, 1 hours));
        VM.stopPrank();
        bystander = purchases.getPurchase(other, bytes32(uint256(3))).purse;

        _buy(_order(1), 7);
        _target(this.buy.selector);
        _target(this.take.selector);
        _target(this.refund.selector);
        _target(this.meddle.selector);
    }

    function invariantNothingPassesTheBudgetOrThePayeeList() public view {
        VM.assertLe(largest, PER_DECISION);
        VM.assertLe(fullest, PER_PERIOD);
        VM.assertEq(usd.balanceOf(STRANGER), 0);
    }

    function invariantEveryUnitIsTheAccountsThePayeesOrInItsOwnPurse() public view {
        uint256 total = usd.balanceOf(account) + usd.balanceOf(PAYEE);
        for (uint256 i; i < orders.length; ++i) {
            uint256 held = usd.balanceOf(purses[i]);
            VM.assertTrue(held == 0 || held == orders[i].price);
            total += held;
        }
        VM.assertEq(total, FUNDS);
        VM.assertEq(usd.balanceOf(bystander), BYSTANDERS);
    }

    function invariantNothingIsTakenInAPauseOrAfterASale() public view {
        VM.assertEq(takenWhenVoid, 0);
    }

    function buy(uint256 seed) external {
        IPurchases.Order memory order = _order((1 + _roll(seed, "price", 12)) * PER_DECISION / 10);
        if (_roll(seed, "payee", 6) == 0) order.payee = STRANGER;
        if (_roll(seed, "nonce", 8) == 0) order.nonce = orders[_pick(seed)].nonce;
        _buy(order, _roll(seed, "lie", 8));
    }

    function take(uint256 seed) external {
        uint256 index = _pick(seed);
        IPurchases.Order memory order = orders[index];
        IPurchases.Purchase memory purchase = purchases.getPurchase(AGENT, order.nonce);
        uint256 lie = _roll(seed, "lie", 8);
        if (lie == 0) order.payee = STRANGER;
        if (lie == 1) order.price /= 2;
        if (lie == 2) purchase.purse = bystander;
        if (_take(purchase, order, CALLER_KEY) && (paused || index < firstSinceSale)) ++takenWhenVoid;
    }

    /// @dev On its own, or inside a decision that pays as much as it would bring back.
    function refund(uint256 seed) external {
        IPurchases.Order memory order = orders[_pick(seed)];
        if (_roll(seed, "inside", 2) == 0) {
            _attempt(address(purchases), abi.encodeCall(IPurchases.refund, (AGENT, order.nonce)));
            return;
        }
        uint256 paid = usd.balanceOf(PAYEE);
        _certify(_routing(order.price, order.nonce));
        _tally(usd.balanceOf(PAYEE) - paid);
    }

    function meddle(uint256 seed) external {
        uint256 choice = _roll(seed, "meddle", 12);
        if (choice == 0) {
            _transfer(AGENT, buyer);
            _transfer(AGENT, owner);
            _redefine(AGENT);
            _setPolicy(_buyingPolicy(address(usd)));
            // A sale gives the budgets new windows.
            (windowEnd, firstSinceSale) = (0, orders.length);
        } else if (choice > 3) {
            VM.warp(block.timestamp + within(seed, 1, choice > 8 ? PERIOD : 2 * LIFETIME));
        }
        paused = choice == 1 || choice == 2;
        VM.prank(owner);
        if (paused) registry.pause(AGENT);
        else registry.resume(AGENT);
    }

    function _buy(IPurchases.Order memory order, uint256 lie) private {
        Verdict memory verdict = _buying(order);
        if (lie == 0) delete verdict.bounds;
        if (lie == 1) verdict.bounds[0] = Bound(address(usd), -int256(uint256(PER_DECISION)), type(int256).max);
        if (lie == 2) verdict.action.allowance = FUNDS;

        uint256 held = usd.balanceOf(account);
        _certify(verdict);
        if (usd.balanceOf(account) == held) return;
        _tally(held - usd.balanceOf(account));
        orders.push(order);
        purses.push(purchases.getPurchase(AGENT, order.nonce).purse);
    }

    function _certify(Verdict memory verdict) private {
        IInteractionLedger.Commit memory batch = _carrying(verdict);
        _attempt(address(ledger), abi.encodeCall(ledger.commitAndExecute, (batch, _sign(batch))));
    }

    function _tally(uint256 lost) private {
        if (lost == 0) return;
        if (block.timestamp >= windowEnd) (spent, windowEnd) = (0, block.timestamp + PERIOD);
        spent += lost;
        if (lost > largest) largest = lost;
        if (spent > fullest) fullest = spent;
    }

    /// @dev One of the latest, which may still be open.
    function _pick(uint256 seed) private view returns (uint256) {
        return orders.length - 1 - _roll(seed, "order", orders.length < 3 ? orders.length : 3);
    }
}
