// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAgentRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {IInteractionLedger as ILedger} from "../../src/interfaces/IInteractionLedger.sol";
import {Signature} from "../../src/interfaces/Types.sol";
import {Certifying} from "../support/Certifying.sol";
import {AGENT, EXECUTOR, STRANGER} from "../support/Deployed.sol";
import {VM, within} from "../support/Vm.sol";

contract RequestTest is Certifying {
    uint256 private constant REQUEST = 1;

    function testCreditsTheTipOnceToTheNamedExecutor(uint96 tip, uint8 entry, uint8 outcome) public {
        VM.assume(tip != 0);
        _request(tip);
        _commit(_batch(AGENT, 2));
        ILedger.Commit memory batch = _settling(4, ILedger.Outcome(within(outcome, 2, 4)), entry % 4);
        address executor = batch.entries[entry % 4].executor;
        _commit(batch);

        VM.assertEq(ledger.getRequest(REQUEST).seq, 3 + entry % 4);
        _assertRefused(batch, ILedger.RequestNotPending.selector);
        VM.warp(block.timestamp + 1 days);
        _assertNotReclaimable();

        VM.startPrank(executor);
        ledger.withdraw(payable(STRANGER));
        VM.assertEq(STRANGER.balance, tip);
        VM.expectPartialRevert(ILedger.NothingToWithdraw.selector);
        ledger.withdraw(payable(STRANGER));
    }

    function testTheAskerReclaimsOnceAfterTheDeadline(uint96 tip) public {
        _request(tip);
        VM.warp(_ask().deadline);
        _assertNotReclaimable();
        VM.warp(block.timestamp + 1);
        _assertRefused(_settling(1, ILedger.Outcome.Answered, 0), ILedger.RequestNotPending.selector);

        VM.expectPartialRevert(ILedger.NotAsker.selector);
        ledger.reclaim(REQUEST);
        _assertReclaims(tip);
    }

    function testARefusalFreesTheTipWithNoInteraction(uint96 tip) public {
        _request(tip);
        ILedger.Commit memory batch = _settling(0, ILedger.Outcome.Refused, 0);
        _commit(batch);
        _assertReclaims(tip);
        _assertRefused(batch, ILedger.RequestNotPending.selector);
        (uint64 length,) = ledger.historyOf(AGENT);
        VM.assertEq(length, 0);
    }

    function testACommitteeSettlesOnlyItsAgentsRequestsWithARealEntry() public {
        _request(1 ether);
        ILedger.Commit memory batch = _settling(1, ILedger.Outcome.Answered, 0);
        batch.agentId = _mint("other");
        _assertRefused(batch, ILedger.InvalidSettlement.selector);
        _assertRefused(_settling(1, ILedger.Outcome.Answered, 1), ILedger.InvalidSettlement.selector);
        _assertRefused(_settling(1, ILedger.Outcome.Pending, 0), ILedger.InvalidSettlement.selector);
        _assertRefused(_settling(1, ILedger.Outcome.Expired, 0), ILedger.InvalidSettlement.selector);
    }

    function testWhatIsLeftOfARivalCertificateCannotMoveATipToAnotherEntry() public {
        _request(1 ether);
        ILedger.Commit memory batch = _settling(3, ILedger.Outcome.Answered, 1);
        Signature memory signature = _sign(batch);
        _commit(_batch(AGENT, 1));

        // These two still lead to the head that was signed, and the request's answer is now the first of them.
        ILedger.Entry[] memory rest = new ILedger.Entry[](2);
        (rest[0], rest[1]) = (batch.entries[1], batch.entries[2]);
        batch.entries = rest;
        VM.expectPartialRevert(ILedger.InvalidCertificate.selector);
        ledger.commit(batch, signature);
    }

    function testTipsAreNotBurnedByAMissingRecipient() public {
        _request(1 ether);
        _commit(_settling(1, ILedger.Outcome.Answered, 0));
        VM.expectPartialRevert(ILedger.InvalidRecipient.selector);
        VM.prank(EXECUTOR);
        ledger.withdraw(payable(0));
    }

    function testRefusesARequestThatCouldNotBeAnswered(uint8 fault) public {
        ILedger.Ask memory ask = _ask();
        fault %= 5;
        if (fault == 0) ask.deadline = uint40(block.timestamp);
        if (fault == 1) ask.toleranceBps = 10_001;
        if (fault == 2) ask.action.target = STRANGER;
        if (fault == 3) ask.agentId = 2;
        if (fault == 4) _transfer(AGENT, buyer);
        VM.expectPartialRevert(
            [
                ILedger.DeadlinePassed.selector,
                ILedger.InvalidAsk.selector,
                ILedger.InvalidAsk.selector,
                IAgentRegistry.UnknownAgent.selector,
                IAgentRegistry.AgentPaused.selector
            ][fault]
        );
        ledger.request(ask);
    }

    function _request(uint256 tip) private {
        VM.deal(person, tip);
        VM.expectEmit(address(ledger));
        emit ILedger.Requested(AGENT, REQUEST, person, _ask(), tip);
        VM.prank(person);
        ledger.request{value: tip}(_ask());
    }

    function _assertReclaims(uint256 tip) private {
        VM.prank(person);
        ledger.reclaim(REQUEST);
        VM.assertEq(person.balance, tip);
        _assertNotReclaimable();
    }

    function _assertNotReclaimable() private {
        VM.expectPartialRevert(ILedger.NotReclaimable.selector);
        VM.prank(person);
        ledger.reclaim(REQUEST);
    }

    function _assertRefused(ILedger.Commit memory batch, bytes4 reason) private {
        Signature memory signature = _sign(batch);
        VM.expectPartialRevert(reason);
        ledger.commit(batch, signature);
    }

    function _ask() private view returns (ILedger.Ask memory ask) {
        (ask.agentId, ask.text, ask.deadline) = (AGENT, "What is due?", uint40(block.timestamp + 1 minutes));
    }

    function _settling(uint256 entries, ILedger.Outcome outcome, uint16 entry)
        private
        view
        returns (ILedger.Commit memory batch)
    {
        batch = _batch(AGENT, entries);
        batch.settlements = new ILedger.Settlement[](1);
        batch.settlements[0] = ILedger.Settlement(REQUEST, outcome, entry);
    }
}
