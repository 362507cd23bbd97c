// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC1271} from "@openzeppelin/contracts/interfaces/IERC1271.sol";
import {AgentAccount} from "../../src/AgentAccount.sol";
import {Reverter} from "../../src/testing/Targets.sol";
import {AGENT, BUYER_KEY, Deployed, OWNER_KEY, STRANGER} from "../support/Deployed.sol";
import {Signing} from "../support/Signing.sol";
import {VM} from "../support/Vm.sol";

contract AccountTest is Deployed {
    function testTheOwnerWithdrawsWhatWasSentBeforeDeploymentEvenWhilePaused(uint96 amount) public {
        VM.deal(account, amount);
        VM.startPrank(owner);
        registry.pause(AGENT);
        AgentAccount wallet = _wallet(AGENT);
        VM.assertEq(address(wallet), account);
        wallet.execute(STRANGER, amount, "", 0);
        VM.assertEq(STRANGER.balance, amount);
        VM.assertEq(wallet.state(), 1);
    }

    function testObeysNobodyElseNorThePreviousOwner(address caller) public {
        VM.assume(caller != buyer && caller != address(decisions));
        AgentAccount wallet = _wallet(AGENT);
        _transfer(AGENT, buyer);
        address[2] memory callers = [caller, owner];
        for (uint256 i; i < callers.length; ++i) {
            VM.expectRevert(abi.encodeWithSelector(AgentAccount.NotAuthorized.selector, callers[i]));
            VM.prank(callers[i]);
            wallet.execute(STRANGER, 0, "", 0);
        }
    }

    function testOnlyCallsAndPassesOnTheirReverts(uint8 operation) public {
        AgentAccount wallet = _wallet(AGENT);
        address target = _deploy("Reverter", "");
        VM.expectRevert(
            operation == 0
                ? abi.encodeWithSelector(Reverter.Refused.selector, 7)
                : abi.encodeWithSelector(AgentAccount.UnsupportedOperation.selector, operation)
        );
        VM.prank(owner);
        wallet.execute(target, 0, abi.encodeCall(Reverter.withCustomError, (7)), operation);
    }

    function testASignatureIsTheCurrentOwnersForOneAccount(bytes32 hash) public {
        (AgentAccount wallet, AgentAccount sibling) = (_wallet(AGENT), _wallet(_mint("sibling")));
        bytes32 wrapped = Signing.typed(account, abi.encode(keccak256("PersonalSign(bytes prefixed)"), hash));
        bytes memory signature = Signing.ecdsa(OWNER_KEY, wrapped);
        VM.assertTrue(_accepts(wallet, hash, signature));
        VM.assertFalse(_accepts(sibling, hash, signature));
        VM.assertFalse(_accepts(wallet, hash, Signing.ecdsa(OWNER_KEY, hash)));

        _transfer(AGENT, buyer);
        VM.assertFalse(_accepts(wallet, hash, signature));
        VM.assertTrue(_accepts(wallet, hash, Signing.ecdsa(BUYER_KEY, wrapped)));
    }

    function testAcceptsTypedDataWrappedForTheAccount(uint256 amount) public {
        string memory contentsType = "Order(uint256 amount)";
        bytes memory order = abi.encode(keccak256(bytes(contentsType)), amount);
        bytes32 app = Signing.domain("Market", STRANGER);
        bytes32 typeHash = keccak256(
            "TypedDataSign(Order contents,string name,string version,uint256 chainId,address verifyingContract,"
            "bytes32 salt)Order(uint256 amount)"
        );
        bytes memory wrapped =
            abi.encode(typeHash, keccak256(order), keccak256("Quorate"), keccak256("1"), block.chainid, account, 0);
        bytes memory signature = Signing.ecdsa(OWNER_KEY, Signing.typed(app, wrapped));
        signature = abi.encodePacked(signature, app, keccak256(order), contentsType, uint16(bytes(contentsType).length));

        VM.assertTrue(_accepts(_wallet(AGENT), Signing.typed(app, order), signature));
        VM.assertFalse(_accepts(_wallet(_mint("sibling")), Signing.typed(app, order), signature));
    }

    function _wallet(uint256 agentId) private returns (AgentAccount) {
        return AgentAccount(payable(registry.deployAccount(agentId)));
    }

    function _accepts(AgentAccount wallet, bytes32 hash, bytes memory signature) private view returns (bool) {
        return wallet.isValidSignature(hash, signature) == IERC1271.isValidSignature.selector;
    }
}
