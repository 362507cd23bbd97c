// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {AgentClient} from "../../src/AgentClient.sol";
import {Escrow} from "../../src/examples/Escrow.sol";
import {IInteractionLedger as ILedger} from "../../src/interfaces/IInteractionLedger.sol";
import {Bound, Verdict} from "../../src/interfaces/Types.sol";
import {Certifying} from "../support/Certifying.sol";
import {AGENT, STRANGER} from "../support/Deployed.sol";
import {VM} from "../support/Vm.sol";

contract EscrowTest is Certifying {
    uint256 private constant DEAL = 1;
    uint256 private constant REQUEST = 1;
    uint256 private constant PRICE = 5 ether;
    uint256 private constant TIP = 1 gwei;

    Escrow private escrow;

    function setUp() public override {
        super.setUp();
        escrow = Escrow(payable(_deploy("Escrow", abi.encode(decisions, AGENT))));
        VM.deal(buyer, PRICE);
        VM.prank(buyer);
        escrow.open{value: PRICE}(payable(person), "A logo", uint40(block.timestamp + 1 days));
        VM.deal(person, TIP);
        VM.prank(person);
        escrow.claim{value: TIP}(DEAL, "It is sent");
    }

    function testReleasesOnceOnAnApprovalUnderEitherKey(bool isOpenToAnyone) public {
        _assertHeld(AgentClient.Ruling.Pending);
        _rule(_verdict(isOpenToAnyone ? address(escrow) : address(0)), ILedger.Outcome.Approved);
        escrow.release(DEAL);
        VM.assertEq(person.balance, PRICE);
        VM.expectPartialRevert(Escrow.Closed.selector);
        escrow.release(DEAL);
    }

    function testWaitsForThePersonThatAnApprovalNeeds() public {
        Verdict memory verdict = _approveForAPerson(address(0));
        VM.warp(block.timestamp + 2 days);
        _assertHeld(AgentClient.Ruling.AwaitingHuman);
        VM.prank(owner);
        decisions.confirm(_idOf(verdict), verdict.action, new Bound[](0), "");
        escrow.release(DEAL);
        VM.assertEq(person.balance, PRICE);
    }

    function testIgnoresAnotherProposalThatTookTheKeyFirst() public {
        _rule(_verdict(address(0)), ILedger.Outcome.None);
        _assertHeld(AgentClient.Ruling.Pending);
        _refuse();
        _assertHeld(AgentClient.Ruling.Refused);
    }

    function testIgnoresASharedApprovalBesideItsOwnThatWaits() public {
        _rule(_verdict(address(0)), ILedger.Outcome.None);
        _approveForAPerson(address(escrow));
        _assertHeld(AgentClient.Ruling.AwaitingHuman);
    }

    function testIgnoresARetryAfterThePersonCancelled() public {
        bytes32 decisionId = _idOf(_approveForAPerson(address(0)));
        VM.prank(owner);
        decisions.cancel(decisionId);
        _approveRetry();
        _assertOnlyRefunds(AgentClient.Ruling.Unconfirmed);
    }

    function testIgnoresARetryAfterARejection() public {
        Verdict memory verdict = _verdict(address(0));
        verdict.approved = false;
        _rule(verdict, ILedger.Outcome.Rejected);
        _approveRetry();
        _assertOnlyRefunds(AgentClient.Ruling.Rejected);
    }

    function testReturnsTheTipOfAnUnheardClaimWhichMayBeMadeAgain(bool isRefused) public {
        if (isRefused) _refuse();
        else VM.warp(block.timestamp + 2 hours);
        _assertHeld(isRefused ? AgentClient.Ruling.Refused : AgentClient.Ruling.Expired);

        VM.prank(STRANGER);
        escrow.reclaimTip(REQUEST);
        VM.assertEq(person.balance, TIP);
        VM.expectPartialRevert(ILedger.NotReclaimable.selector);
        escrow.reclaimTip(REQUEST);
        VM.assertEq(address(escrow).balance, PRICE);

        VM.prank(person);
        escrow.claim(DEAL, "It is sent");
        VM.assertEq(uint256(escrow.rulingOf(REQUEST + 1)), uint256(AgentClient.Ruling.Pending));
    }

    function testRefundsADealThatWasNeverHeard() public {
        VM.warp(block.timestamp + 2 days);
        escrow.refund(DEAL);
        VM.assertEq(buyer.balance, PRICE);
    }

    function testKnowsNothingOfAnotherAskersRequest() public {
        ILedger.Ask memory ask;
        (ask.agentId, ask.deadline) = (AGENT, uint40(block.timestamp + 1));
        VM.assertEq(uint256(escrow.rulingOf(ledger.request(ask))), uint256(AgentClient.Ruling.None));
    }

    function _assertHeld(AgentClient.Ruling ruling) private {
        VM.assertEq(uint256(escrow.rulingOf(REQUEST)), uint256(ruling));
        VM.expectPartialRevert(Escrow.WrongRuling.selector);
        escrow.release(DEAL);
        VM.expectPartialRevert(Escrow.WrongRuling.selector);
        escrow.refund(DEAL);
    }

    function _assertOnlyRefunds(AgentClient.Ruling ruling) private {
        VM.assertEq(uint256(escrow.rulingOf(REQUEST)), uint256(ruling));
        VM.expectPartialRevert(Escrow.WrongRuling.selector);
        escrow.release(DEAL);
        VM.expectPartialRevert(Escrow.WrongRuling.selector);
        VM.prank(person);
        escrow.claim(DEAL, "Look again");
        escrow.refund(DEAL);
        VM.assertEq(buyer.balance, PRICE);
    }

    function _approveForAPerson(address proposer) private returns (Verdict memory verdict) {
        verdict = _verdict(proposer);
        verdict.needsHuman = true;
        _rule(verdict, ILedger.Outcome.Approved);
    }

    function _approveRetry() private {
        Verdict memory verdict = _verdict(address(0));
        verdict.attempt = 2;
        _rule(verdict, ILedger.Outcome.None);
    }

    /// @param outcome `None` for a proposal that is not the escrow's request.
    function _rule(Verdict memory verdict, ILedger.Outcome outcome) private {
        ILedger.Commit memory batch = _settling(1, outcome);
        batch.verdicts = new Verdict[](1);
        batch.verdicts[0] = verdict;
        _commit(batch);
    }

    function _refuse() private {
        _commit(_settling(0, ILedger.Outcome.Refused));
    }

    function _settling(uint256 entries, ILedger.Outcome outcome) private view returns (ILedger.Commit memory batch) {
        batch = _batch(AGENT, entries);
        if (outcome == ILedger.Outcome.None) return batch;
        batch.settlements = new ILedger.Settlement[](1);
        batch.settlements[0] = ILedger.Settlement(REQUEST, outcome, 0);
    }

    function _verdict(address proposer) private view returns (Verdict memory verdict) {
        verdict.key = keccak256(abi.encode(proposer, "request-1"));
        (verdict.attempt, verdict.approved, verdict.deadline) = (1, true, uint40(block.timestamp + 7 days));
    }

    function _idOf(Verdict memory verdict) private pure returns (bytes32) {
        return keccak256(abi.encode(AGENT, verdict.key));
    }
}
