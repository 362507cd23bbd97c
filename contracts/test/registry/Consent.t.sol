// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAgentRegistry as IRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {IInteractionLedger} from "../../src/interfaces/IInteractionLedger.sol";
import {IPolicies} from "../../src/interfaces/IPolicies.sol";
import {Signature} from "../../src/interfaces/Types.sol";
import {Certifying} from "../support/Certifying.sol";
import {OWNER_KEY, PERSON_KEY} from "../support/Deployed.sol";
import {Signing} from "../support/Signing.sol";
import {VM} from "../support/Vm.sol";

contract ConsentTest is Certifying {
    uint256 private constant HUMAN = 2;

    function setUp() public override {
        super.setUp();
        _mintHuman();
    }

    function testAnyoneMintsACloneWithTheHoldersSignature(address minter) public {
        IRegistry.MintParams memory params = _signed(PERSON_KEY);
        VM.prank(minter);
        uint256 clone = registry.mint(params);
        VM.assertTrue(registry.hasConsent(clone));
        VM.assertEq(registry.humanOf(clone), HUMAN);
        VM.assertEq(registry.consentNonce(HUMAN), 1);
    }

    function testASignatureIsForOneCloneOfOneOwnerWhileItStands(uint8 fault) public {
        fault %= 6;
        IRegistry.MintParams memory params = _signed(fault == 0 ? OWNER_KEY : PERSON_KEY);
        if (fault == 1) params.consent = "";
        if (fault == 2) params.owner = buyer;
        if (fault == 3) params.label = "other";
        if (fault == 4) _transfer(HUMAN, person);
        if (fault == 5) {
            VM.prank(person);
            registry.voidConsentSignatures(HUMAN);
        }
        VM.expectRevert(abi.encodeWithSelector(IRegistry.InvalidConsent.selector, HUMAN));
        registry.mint(params);
    }

    function testACloneIsSilentFromWhenConsentLapsesUntilItIsGivenAgain(uint8 cause) public {
        uint256 clone = _mint(_clone());
        _commit(_batch(clone, 1));
        if (cause % 3 == 0) _transfer(HUMAN, buyer);
        if (cause % 3 == 1) _transfer(clone, buyer);
        if (cause % 3 == 2) {
            VM.prank(person);
            registry.withdrawConsent(clone);
        }
        _redefine(clone);

        IInteractionLedger.Commit memory batch = _batch(clone, 1);
        Signature memory signature = _sign(batch);
        VM.expectRevert(abi.encodeWithSelector(IRegistry.ConsentLapsed.selector, clone));
        ledger.commit(batch, signature);

        address cloneOwner = registry.ownerOf(clone);
        VM.prank(registry.ownerOf(HUMAN));
        registry.giveConsent(clone, cloneOwner);
        _commit(batch);
    }

    function testOnlyThePersonConsentsAndOnlyToTheOwnerThatTheyName() public {
        uint256 clone = _mint(_clone());
        VM.expectRevert(abi.encodeWithSelector(IRegistry.NotOwner.selector, HUMAN, owner));
        VM.prank(owner);
        registry.giveConsent(clone, owner);

        _transfer(clone, buyer);
        VM.expectRevert(abi.encodeWithSelector(IRegistry.NotOwner.selector, clone, owner));
        VM.prank(person);
        registry.giveConsent(clone, owner);
    }

    function testAClonesApproverIsAlwaysItsPerson() public {
        uint256 clone = _mint(_clone());
        IPolicies.Policy memory policy;
        policy.approver = _mint(_params("carol", IRegistry.Role.Human));
        VM.startPrank(owner);
        VM.expectPartialRevert(IPolicies.InvalidApprover.selector);
        decisions.setPolicy(clone, policy);

        policy.approver = 0;
        decisions.setPolicy(clone, policy);
        (address holder,,) = decisions.approverOf(clone);
        VM.assertEq(holder, person);
    }

    function _clone() private view returns (IRegistry.MintParams memory params) {
        params = _params("bob-clone", IRegistry.Role.Clone);
        params.speaksFor = HUMAN;
    }

    function _signed(uint256 key) private view returns (IRegistry.MintParams memory params) {
        params = _clone();
        bytes32 typeHash = keccak256("Consent(uint256 humanId,uint32 humanEpoch,address owner,string label,uint256 nonce)");
        bytes memory consent = abi.encode(typeHash, HUMAN, 1, owner, keccak256("bob-clone"), 0);
        params.consent = Signing.ecdsa(key, Signing.typed(address(registry), consent));
    }
}
