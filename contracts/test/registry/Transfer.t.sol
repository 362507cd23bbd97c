// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAgentRegistry as IRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {AGENT, Deployed} from "../support/Deployed.sol";
import {VM, within} from "../support/Vm.sol";

contract TransferTest is Deployed {
    function testPausesTheAgentUntilTheNewOwnerDefinesIt(address to) public {
        VM.assume(to != address(0) && to != account);
        _transfer(AGENT, to);
        IRegistry.Agent memory agent = registry.getAgent(AGENT);
        VM.assertTrue(agent.paused);
        VM.assertEq(agent.epoch, 2);
        VM.assertEq(agent.transfers, 1);

        VM.expectPartialRevert(IRegistry.DefinitionRequired.selector);
        VM.prank(to);
        registry.resume(AGENT);
        _redefine(AGENT);
        VM.assertFalse(registry.standingOf(AGENT).paused);
    }

    function testDropsTheSellersDefinition() public {
        _transfer(AGENT, buyer);
        VM.assertEq(registry.getAgent(AGENT).definitionHash, 0);
    }

    function testRefusesToSendAnAgentToItsOwnAccount(bool deployed) public {
        if (deployed) registry.deployAccount(AGENT);
        _assertCycle(account);
    }

    function testRefusesACycleOfAnyLength(uint8 length) public {
        address holder = account;
        for (uint256 i = within(length, 1, 5); i != 0; --i) {
            uint256 agentId = _mint(string(abi.encodePacked("agent-", uint8(48 + i))));
            _transfer(agentId, holder);
            holder = registry.accountOf(agentId);
        }
        _assertCycle(holder);
    }

    function _assertCycle(address to) private {
        VM.expectRevert(abi.encodeWithSelector(IRegistry.OwnershipCycle.selector, AGENT, to));
        VM.prank(owner);
        registry.transferFrom(owner, to, AGENT);
    }
}
