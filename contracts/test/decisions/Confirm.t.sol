// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {IDecisions} from "../../src/interfaces/IDecisions.sol";
import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {Action, ETH, Verdict} from "../../src/interfaces/Types.sol";
import {TestNft} from "../../src/testing/Tokens.sol";
import {AGENT, BUYER_KEY, OWNER_KEY, PERSON_KEY, STRANGER} from "../support/Deployed.sol";
import {Funded, FUNDS, ID, PAYEE, PER_DECISION} from "../support/Funded.sol";
import {Signing} from "../support/Signing.sol";
import {VM, within} from "../support/Vm.sol";

contract ConfirmTest is Funded {
    uint256 private constant HUMAN = 2;
    string private constant ACTION_TYPE =
        "Action(address target,uint256 value,bytes data,address allowanceToken,uint256 allowance)";
    string private constant BOUND_TYPE = "Bound(address asset,int256 min,int256 max)";

    function setUp() public override {
        super.setUp();
        IPolicies.Policy memory policy = _policy(address(token));
        policy.approver = _mintHuman();
        _setPolicy(policy);
    }

    function testTheApproversSignaturePaysOnceAndUsesNoBudget(bool isEth, uint256 amount) public {
        amount = within(amount, PER_DECISION + 1, FUNDS);
        Verdict memory verdict = _record(_payment(_asset(isEth), amount));
        bytes memory signature = Signing.ecdsa(PERSON_KEY, _digest(verdict));
        VM.expectEmit(address(decisions));
        emit IDecisions.Executed(AGENT, ID, person);
        _confirm(verdict, STRANGER, signature);

        VM.expectRevert(_wrongStatus(IDecisions.Status.Executed));
        _confirm(verdict, STRANGER, signature);
        VM.assertEq(_balance(_asset(isEth), PAYEE), amount);
        VM.assertEq(_spent(_asset(isEth)), 0);
    }

    function testNobodyElseConfirmsNotEvenTheOwner(bytes calldata noise) public {
        Verdict memory verdict = _record(_payment(ETH, FUNDS));
        _assertInvalid(verdict, Signing.ecdsa(OWNER_KEY, _digest(verdict)));
        _assertInvalid(verdict, bytes.concat(noise, hex"1b"));
        VM.expectRevert(abi.encodeWithSelector(IDecisions.NotApprover.selector, AGENT, owner));
        _confirm(verdict, owner, "");
    }

    function testASignatureIsForOneAttemptOfOneDecision(bool sameKey) public {
        Verdict memory verdict = _record(_payment(ETH, FUNDS));
        bytes memory signature = Signing.ecdsa(PERSON_KEY, _digest(verdict));
        VM.prank(person);
        decisions.cancel(ID);
        if (sameKey) verdict.attempt = 2;
        else verdict.key = "another";
        _assertInvalid(_record(verdict), signature);
    }

    function testTransferringTheHumanVoidsItsSignaturesEvenIfItComesBack() public {
        Verdict memory verdict = _record(_payment(ETH, FUNDS));
        bytes memory signature = Signing.ecdsa(PERSON_KEY, _digest(verdict));
        _transfer(HUMAN, buyer);
        _transfer(HUMAN, person);
        _assertInvalid(verdict, signature);
        _transfer(HUMAN, buyer);
        _confirm(verdict, STRANGER, Signing.ecdsa(BUYER_KEY, _digest(verdict)));
        VM.assertEq(PAYEE.balance, FUNDS);
    }

    function testAContractWalletConfirmsByErc1271() public {
        address wallet = registry.deployAccount(_mint("wallet"));
        _transfer(HUMAN, wallet);
        Verdict memory verdict = _record(_payment(ETH, FUNDS));
        bytes32 wrapped = Signing.typed(wallet, abi.encode(keccak256("PersonalSign(bytes prefixed)"), _digest(verdict)));
        _assertInvalid(verdict, Signing.ecdsa(BUYER_KEY, wrapped));
        _confirm(verdict, STRANGER, Signing.ecdsa(OWNER_KEY, wrapped));
        VM.assertEq(PAYEE.balance, FUNDS);
    }

    /// @dev As under EIP-7702, with a delegate that knows no ERC-1271.
    function testAKeyStillSignsForAnAddressThatHasCode() public {
        VM.etch(person, address(token).code);
        Verdict memory verdict = _record(_payment(ETH, FUNDS));
        _confirm(verdict, STRANGER, Signing.ecdsa(PERSON_KEY, _digest(verdict)));
        VM.assertEq(PAYEE.balance, FUNDS);
    }

    function testAnAgentCannotBeItsOwnApprover() public {
        _transfer(HUMAN, account);
        Verdict memory verdict = _record(_payment(ETH, FUNDS));
        VM.expectPartialRevert(IDecisions.SelfConfirmation.selector);
        _confirm(verdict, account, "");
    }

    function testTheApproverSendsAnNft(uint256 tokenId) public {
        TestNft nft = TestNft(_deploy("TestNft", ""));
        nft.mint(account, tokenId);
        bytes memory data = abi.encodeCall(IERC721.transferFrom, (account, PAYEE, tokenId));
        _confirm(_record(_approval(address(nft), data)), person, "");
        VM.assertEq(nft.ownerOf(tokenId), PAYEE);
    }

    function testConfirmingAVerdictWithNoActionApprovesIt() public {
        Verdict memory verdict = _approval(address(0), "");
        verdict.needsHuman = true;
        _assertStatus(_record(verdict), IDecisions.Status.AwaitingHuman);
        _confirm(verdict, person, "");
        _assertStatus(verdict, IDecisions.Status.Approved);
    }

    function testOnlyTheOwnerOrTheApproverCancels(address stranger, bool byOwner) public {
        VM.assume(stranger != owner && stranger != person);
        Verdict memory verdict = _record(_payment(ETH, FUNDS));
        VM.expectPartialRevert(IDecisions.NotApprover.selector);
        VM.prank(stranger);
        decisions.cancel(ID);

        VM.prank(byOwner ? owner : person);
        decisions.cancel(ID);
        VM.expectRevert(_wrongStatus(IDecisions.Status.Cancelled));
        _confirm(verdict, person, "");
    }

    function _assertInvalid(Verdict memory verdict, bytes memory signature) private {
        VM.expectPartialRevert(IDecisions.InvalidConfirmation.selector);
        _confirm(verdict, STRANGER, signature);
    }

    /// @dev For a payment, which has one bound and no allowance.
    function _digest(Verdict memory verdict) private view returns (bytes32) {
        Action memory action = verdict.action;
        bytes memory typeName = abi.encodePacked(
            "Confirmation(bytes32 decisionId,uint32 attempt,Action action,Bound[] bounds,uint32 agentEpoch,",
            "uint32 approverEpoch)",
            ACTION_TYPE,
            BOUND_TYPE
        );
        bytes32 actionHash =
            keccak256(abi.encode(keccak256(bytes(ACTION_TYPE)), action.target, action.value, keccak256(action.data), 0, 0));
        bytes32 boundsHash = keccak256(abi.encode(keccak256(abi.encode(keccak256(bytes(BOUND_TYPE)), verdict.bounds[0]))));
        uint32 humanEpoch = registry.standingOf(HUMAN).epoch;
        return Signing.typed(
            address(decisions), abi.encode(keccak256(typeName), ID, verdict.attempt, actionHash, boundsHash, 1, humanEpoch)
        );
    }
}
