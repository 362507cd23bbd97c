// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAgentRegistry as IRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {AGENT, COMMITTEE, DEFINITION, Deployed} from "../support/Deployed.sol";
import {VM} from "../support/Vm.sol";

contract ManageTest is Deployed {
    function testNotEvenAnOperatorMayChangeAnAgent(address caller) public {
        VM.assume(caller != owner && caller != address(0));
        VM.prank(owner);
        registry.setApprovalForAll(caller, true);
        bytes[6] memory calls = [
            abi.encodeCall(IRegistry.setDefinition, (AGENT, DEFINITION)),
            abi.encodeCall(IRegistry.publishDefinition, (AGENT, "definition")),
            abi.encodeCall(IRegistry.setCommittee, (AGENT, COMMITTEE)),
            abi.encodeCall(IRegistry.setDescription, (AGENT, "")),
            abi.encodeCall(IRegistry.pause, (AGENT)),
            abi.encodeCall(IRegistry.resume, (AGENT))
        ];
        for (uint256 i; i < calls.length; ++i) {
            VM.prank(caller);
            // solhint-disable-next-line avoid-low-level-calls
            (, bytes memory reason) = address(registry).call(calls[i]);
            VM.assertEq(reason, abi.encodeWithSelector(IRegistry.NotOwner.selector, AGENT, caller));
        }
    }

    function testOnlyADefinitionOrACommitteeStartsAnEpoch(bytes32 hash) public {
        VM.assume(hash != 0);
        VM.startPrank(owner);
        registry.setDescription(AGENT, "Pays invoices.");
        registry.pause(AGENT);
        registry.resume(AGENT);
        VM.assertEq(registry.standingOf(AGENT).epoch, 1);

        registry.setDefinition(AGENT, hash);
        VM.assertEq(registry.getAgent(AGENT).definitionHash, hash);
        VM.assertEq(registry.standingOf(AGENT).epoch, 2);
        registry.setCommittee(AGENT, COMMITTEE);
        VM.assertEq(registry.standingOf(AGENT).epoch, 3);
    }

    function testANewDefinitionDoesNotEndTheOwnersPause() public {
        VM.startPrank(owner);
        registry.pause(AGENT);
        registry.setDefinition(AGENT, DEFINITION);
        VM.assertTrue(registry.standingOf(AGENT).paused);
        registry.resume(AGENT);
        VM.assertFalse(registry.standingOf(AGENT).paused);
    }

    function testPublishesOnlyTheCurrentDefinition(bytes calldata body) public {
        VM.assume(keccak256(body) != DEFINITION);
        VM.startPrank(owner);
        VM.expectPartialRevert(IRegistry.DefinitionMismatch.selector);
        registry.publishDefinition(AGENT, body);

        registry.setDefinition(AGENT, keccak256(body));
        VM.expectEmit(address(registry));
        emit IRegistry.DefinitionPublished(AGENT, keccak256(body), body);
        registry.publishDefinition(AGENT, body);
    }

    function testAHumanTakesNoDefinitionOrCommittee() public {
        uint256 human = _mintHuman();
        VM.startPrank(person);
        VM.expectPartialRevert(IRegistry.AgentIsHuman.selector);
        registry.setDefinition(human, DEFINITION);
        VM.expectPartialRevert(IRegistry.AgentIsHuman.selector);
        registry.setCommittee(human, COMMITTEE);
    }
}
