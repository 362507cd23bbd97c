// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC6551Executable} from "erc6551/interfaces/IERC6551Executable.sol";
import {IAgentRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {IDecisions} from "../../src/interfaces/IDecisions.sol";
import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {Verdict} from "../../src/interfaces/Types.sol";
import {IPurchases} from "../../src/periphery/interfaces/IPurchases.sol";
import {IRuns} from "../../src/periphery/interfaces/IRuns.sol";
import {Purse} from "../../src/periphery/Purse.sol";
import {AuthorizingToken, Buying, CALLER_KEY, LIFETIME} from "../support/Buying.sol";
import {AGENT, OWNER_KEY, STRANGER} from "../support/Deployed.sol";
import {FUNDS, PAYEE, PER_DECISION} from "../support/Funded.sol";
import {Signing} from "../support/Signing.sol";
import {VM, within} from "../support/Vm.sol";

contract BuyTest is Buying {
    function testFuzzChargesThePriceAndLetsTheSellerTakeItOnce(uint256 price, uint256 wait) public {
        price = within(price, 1, PER_DECISION);
        IPurchases.Order memory order = _open(price);
        VM.assertEq(_spent(address(usd)), price);
        _assertIs(order, IPurchases.Status.Open);

        VM.warp(block.timestamp + within(wait, 0, LIFETIME - 1));
        VM.assertTrue(_take(order));
        VM.assertFalse(_take(order));
        VM.assertEq(usd.balanceOf(PAYEE), price);
        VM.assertEq(usd.balanceOf(account), FUNDS - price);
        VM.warp(block.timestamp + LIFETIME);
        _assertIs(order, IPurchases.Status.Taken);
        _refundReverts(order);
    }

    function testFuzzAPurseAcceptsNoOtherDigest(bytes32 digest) public {
        Purse purse = Purse(purchases.getPurchase(AGENT, _open(5).nonce).purse);
        VM.assertEq(purse.isValidSignature(digest, Signing.ecdsa(CALLER_KEY, digest)), bytes32(0));
        VM.assertFalse(purchases.accepts(STRANGER, 0, ""));
    }

    function testOnlyTheCallerReleasesThePaymentAndItChangesNothing() public {
        IPurchases.Order memory order = _open(5);
        IPurchases.Purchase memory purchase = purchases.getPurchase(AGENT, order.nonce);
        VM.assertFalse(_take(purchase, order, OWNER_KEY));
        order.payee = STRANGER;
        VM.assertFalse(_take(purchase, order, CALLER_KEY));
        (order.payee, order.price) = (PAYEE, 4);
        VM.assertFalse(_take(purchase, order, CALLER_KEY));

        VM.expectRevert(abi.encodeWithSelector(Purse.NotPurchases.selector, address(this)));
        Purse(purchase.purse).send(usd, STRANGER, 5);
    }

    function testRefusesAnUnlistedPayeeEvenIfTheApproverConfirms() public {
        IPurchases.Order memory order = _order(5);
        order.payee = STRANGER;
        bytes memory reason = abi.encodeWithSelector(IRuns.PayeeNotListed.selector, STRANGER);
        _decideReverts(_buying(order), reason);
        Verdict memory verdict = _record(_buying(order));
        VM.expectRevert(reason);
        _confirm(verdict, owner, "");
    }

    function testAPriceOverTheBudgetWaitsAndItsTimeRunsFromTheConfirmation() public {
        IPurchases.Order memory order = _order(PER_DECISION + 1);
        Verdict memory verdict = _buying(order);
        _decide(verdict);
        _assertStatus(verdict, IDecisions.Status.AwaitingHuman);
        _assertIs(order, IPurchases.Status.None);
        VM.warp(block.timestamp + 1 days);
        _confirm(verdict, owner, "");
        VM.assertTrue(_take(order));
    }

    function testWillNotSpendAStandingAllowanceOfATokenWithNoBudget() public {
        _setPolicy(_buyingPolicy(address(token)));
        VM.prank(account);
        usd.approve(address(purchases), FUNDS);
        Verdict memory verdict = _approval(address(purchases), abi.encodeCall(IPurchases.buy, (AGENT, _order(5))));
        _decideReverts(verdict, abi.encodeWithSelector(IRuns.AssetHasNoBudget.selector, usd));
    }

    function testRefusesATokenWithNoAuthorizations() public {
        _setPolicy(_buyingPolicy(address(token)));
        IPurchases.Order memory order = _order(5);
        order.token = address(token);
        _decideReverts(_buying(order), abi.encodeWithSelector(IPurchases.TokenLacksAuthorizations.selector, token));
    }

    function testRefusesAnInvalidOrder() public {
        for (uint256 fault; fault < 5; ++fault) {
            IPurchases.Order memory order = _order(fault == 0 ? 0 : 5);
            if (fault == 1) order.lifetime = 0;
            if (fault == 2) order.lifetime = 1 hours + 1;
            if (fault == 3) order.payee = account;
            if (fault == 4) order.caller = address(0);
            _decideReverts(_buying(order), abi.encodeWithSelector(IPurchases.InvalidOrder.selector));
        }
    }

    function testRefusesAUsedNonceAStrangerAndAPausedAgent() public {
        IPurchases.Order memory order = _open(5);
        _decideReverts(_buying(order), abi.encodeWithSelector(IPurchases.NonceUsed.selector, order.nonce));

        order = _order(5);
        VM.expectRevert(abi.encodeWithSelector(IRuns.NotAccount.selector, AGENT, address(this)));
        purchases.buy(AGENT, order);

        VM.startPrank(owner);
        registry.pause(AGENT);
        VM.expectRevert(abi.encodeWithSelector(IAgentRegistry.AgentPaused.selector, AGENT));
        IERC6551Executable(account).execute(address(purchases), 0, abi.encodeCall(IPurchases.buy, (AGENT, order)), 0);
    }

    function testRefundsFromTheSecondThatTheSellerCannotTakeAndLeavesTheBudgetCharged() public {
        IPurchases.Order memory order = _open(5);
        VM.warp(block.timestamp + LIFETIME - 1);
        _refundReverts(order);
        VM.warp(block.timestamp + 1);
        _assertVoid(order);
        VM.assertEq(_spent(address(usd)), 5);
        _refundReverts(order);
        _refundReverts(_order(5));
    }

    function testAPauseVoidsItAndARefundMakesThatLast() public {
        IPurchases.Order memory order = _open(5);
        VM.prank(owner);
        registry.pause(AGENT);
        _assertVoid(order);
        VM.prank(owner);
        registry.resume(AGENT);
        usd.mint(purchases.getPurchase(AGENT, order.nonce).purse, 5);
        VM.assertFalse(_take(order));
    }

    function testASaleVoidsItEvenIfTheAgentComesBack() public {
        IPurchases.Order memory order = _open(5);
        _transfer(AGENT, buyer);
        _transfer(AGENT, owner);
        _redefine(AGENT);
        VM.prank(owner);
        registry.resume(AGENT);
        _assertVoid(order);
    }

    function testARefundCannotHideWhatADecisionSpends() public {
        IPurchases.Order memory order = _open(5);
        VM.warp(block.timestamp + LIFETIME);
        _decide(_routing(7, order.nonce));
        VM.assertEq(_spent(address(usd)), 12);
        _assertIs(order, IPurchases.Status.Lapsed);
    }

    function testPassesOnWhatASellerSendsBack() public {
        IPurchases.Order memory order = _open(5);
        _take(order);
        address purse = purchases.getPurchase(AGENT, order.nonce).purse;
        VM.prank(PAYEE);
        usd.transfer(purse, 2);
        VM.warp(block.timestamp + LIFETIME);
        purchases.refund(AGENT, order.nonce);
        VM.assertEq(usd.balanceOf(account), FUNDS - 3);
        _assertIs(order, IPurchases.Status.Taken);
    }

    function testAnotherAgentsFalseTokenReachesNothingOfThisOnes() public {
        IPurchases.Order memory order = _open(5);
        uint256 thief = _mint("thief");
        address thiefs = registry.accountOf(thief);
        AuthorizingToken fake = new AuthorizingToken();
        fake.poseAs(usd);
        fake.mint(thiefs, 5);
        IPolicies.Policy memory policy = _policy(address(fake));
        VM.prank(owner);
        decisions.setPolicy(thief, policy);

        IPurchases.Order memory theft = IPurchases.Order(order.nonce, address(fake), STRANGER, 5, order.caller, LIFETIME);
        VM.startPrank(thiefs);
        fake.approve(address(purchases), 5);
        purchases.buy(thief, theft);
        VM.stopPrank();
        VM.assertFalse(_take(purchases.getPurchase(thief, theft.nonce), theft, CALLER_KEY));
        VM.assertFalse(_take(purchases.getPurchase(AGENT, order.nonce), theft, CALLER_KEY));
        VM.assertTrue(_take(order));
    }

    function _assertVoid(IPurchases.Order memory order) private {
        _assertIs(order, IPurchases.Status.Lapsed);
        VM.assertFalse(_take(order));
        VM.expectEmit(address(purchases));
        emit IPurchases.PurchaseRefunded(AGENT, order.nonce, address(usd), order.price);
        VM.prank(STRANGER);
        purchases.refund(AGENT, order.nonce);
        VM.assertEq(usd.balanceOf(account), FUNDS);
        _assertIs(order, IPurchases.Status.Refunded);
    }

    function _refundReverts(IPurchases.Order memory order) private {
        VM.expectRevert(abi.encodeWithSelector(IPurchases.NotRefundable.selector, order.nonce));
        purchases.refund(AGENT, order.nonce);
    }

    function _assertIs(IPurchases.Order memory order, IPurchases.Status status) private view {
        VM.assertEq(uint256(purchases.getPurchase(AGENT, order.nonce).status), uint256(status));
    }
}
