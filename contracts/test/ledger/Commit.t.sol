// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAgentRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {IInteractionLedger as ILedger} from "../../src/interfaces/IInteractionLedger.sol";
import {Signature, Verdict} from "../../src/interfaces/Types.sol";
import {Certifying} from "../support/Certifying.sol";
import {AGENT, COMMITTEE, GROUP_SEED, STRANGER} from "../support/Deployed.sol";
import {Signing} from "../support/Signing.sol";
import {VM, within} from "../support/Vm.sol";

contract CommitTest is Certifying {
    function testExtendsTheHashChainWithGaplessEvents(uint8 first, uint8 second) public {
        uint256[2] memory sizes = [within(first, 1, 32), within(second, 1, 32)];
        (uint64 seq, bytes32 expected) = (0, 0);
        for (uint256 round; round < 2; ++round) {
            ILedger.Commit memory batch = _batch(AGENT, sizes[round]);
            Signature memory signature = _sign(batch);
            for (uint256 i; i < sizes[round]; ++i) {
                expected = keccak256(abi.encode(expected, batch.entries[i]));
                VM.expectEmit(address(ledger));
                emit ILedger.Interaction(AGENT, ++seq, batch.entries[i].executor, batch.entries[i].record);
            }
            VM.prank(STRANGER);
            ledger.commit(batch, signature);
        }
        (uint64 length, bytes32 head) = ledger.historyOf(AGENT);
        VM.assertEq(length, seq);
        VM.assertEq(head, expected);
    }

    function testPublishesWhatWasCertified(bytes calldata publication) public {
        VM.assume(publication.length != 0);
        _commit(_batch(AGENT, 2));
        ILedger.Commit memory batch = _batch(AGENT, 1);
        batch.publication = publication;
        Signature memory signature = _sign(batch);
        VM.expectEmit(address(ledger));
        emit ILedger.Published(AGENT, 3, publication);
        ledger.commit(batch, signature);
    }

    function testOnlyTheFirstOfRivalExtensionsLandsAndOnlyOnce() public {
        (ILedger.Commit memory winner, ILedger.Commit memory loser) = (_batch(AGENT, 1), _batch(AGENT, 2));
        (Signature memory won, Signature memory lost) = (_sign(winner), _sign(loser));
        ledger.commit(winner, won);
        _assertInvalid(loser, lost);
        _assertInvalid(winner, won);
    }

    function testTheSignatureCoversEveryField(uint8 field) public {
        _mint("twin");
        ILedger.Commit memory batch = _batch(AGENT, 2);
        batch.verdicts = new Verdict[](1);
        Signature memory signature = _sign(batch);

        field %= 8;
        if (field == 0) ++batch.agentId;
        if (field == 1) ++batch.validUntil;
        if (field == 2) batch.entries[1].record = 0;
        if (field == 3) batch.entries[0].executor = STRANGER;
        if (field == 4) (batch.entries[0], batch.entries[1]) = (batch.entries[1], batch.entries[0]);
        if (field == 5) batch.verdicts[0].approved = true;
        if (field == 6) batch.settlements = new ILedger.Settlement[](1);
        if (field == 7) batch.publication = "more";
        _assertInvalid(batch, signature);
    }

    function testACertificateIsForOneChain(uint32 chainId) public {
        VM.assume(chainId != block.chainid);
        ILedger.Commit memory batch = _batch(AGENT, 1);
        Signature memory signature = _sign(batch);
        VM.chainId(chainId);
        _assertInvalid(batch, signature);
    }

    function testACertificateIsForOneDeployment() public {
        ILedger.Commit memory batch = _batch(AGENT, 1);
        Signature memory signature = _sign(batch);
        setUp();
        _assertInvalid(batch, signature);
    }

    function testANewEpochVoidsCertificates(uint8 cause) public {
        ILedger.Commit memory batch = _batch(AGENT, 1);
        Signature memory signature = _sign(batch);
        if (cause % 3 == 0) {
            VM.prank(owner);
            registry.setCommittee(AGENT, COMMITTEE);
        } else {
            if (cause % 3 == 1) _transfer(AGENT, buyer);
            _redefine(AGENT);
        }
        _assertInvalid(batch, signature);
        _commit(batch);
    }

    function testOnlyTheCurrentCommitteeCertifies() public {
        _commit(_batch(AGENT, 1));
        uint32 next = _registerCommittee(Signing.groupKey(GROUP_SEED + 1));
        VM.prank(owner);
        registry.setCommittee(AGENT, next);
        ILedger.Commit memory batch = _batch(AGENT, 1);
        _assertInvalid(batch, _sign(batch));
        ledger.commit(batch, Signing.schnorr(GROUP_SEED + 1, ledger.certificateDigest(batch)));
    }

    function testCertifiesWithAKeyOfEitherParityFromItsFirstCommitOn(uint128 seed) public {
        uint32 committeeId = _registerCommittee(Signing.groupKey(seed));
        VM.prank(owner);
        registry.setCommittee(AGENT, committeeId);
        ILedger.Commit memory batch = _batch(AGENT, 1);
        ledger.commit(batch, Signing.schnorr(seed, ledger.certificateDigest(batch)));
        ledger.commit(batch, Signing.schnorr(seed, ledger.certificateDigest(batch)));
        (uint64 length,) = ledger.historyOf(AGENT);
        VM.assertEq(length, 2);
    }

    function testACertificateLastsThroughItsLastSecond(uint24 late) public {
        ILedger.Commit memory batch = _batch(AGENT, 1);
        VM.warp(batch.validUntil);
        _commit(batch);
        VM.warp(batch.validUntil + 1 + late);
        _assertRefused(batch, abi.encodeWithSelector(ILedger.CertificateExpired.selector, batch.validUntil));
    }

    function testRefusesMalformedCommitsThoughSigned() public {
        ILedger.Commit memory batch = _batch(AGENT, 0);
        _assertRefused(batch, abi.encodePacked(ILedger.EmptyCommit.selector));
        batch.settlements = new ILedger.Settlement[](1);
        batch.verdicts = new Verdict[](1);
        _assertRefused(batch, abi.encodePacked(ILedger.EmptyCommit.selector));

        batch = _batch(AGENT, 2);
        batch.verdicts = new Verdict[](2);
        _assertRefused(batch, abi.encodeWithSelector(ILedger.TooManyVerdicts.selector, 2));
    }

    function testRefusesPausedAndHumanAgents() public {
        uint256 human = _mintHuman();
        _assertRefused(_batch(human, 1), abi.encodeWithSelector(IAgentRegistry.AgentIsHuman.selector, human));
        VM.prank(owner);
        registry.pause(AGENT);
        _assertRefused(_batch(AGENT, 1), abi.encodeWithSelector(IAgentRegistry.AgentPaused.selector, AGENT));
    }

    function _assertInvalid(ILedger.Commit memory batch, Signature memory signature) private {
        VM.expectPartialRevert(ILedger.InvalidCertificate.selector);
        ledger.commit(batch, signature);
    }

    function _assertRefused(ILedger.Commit memory batch, bytes memory reason) private {
        Signature memory signature = _sign(batch);
        VM.expectRevert(reason);
        ledger.commit(batch, signature);
    }
}
