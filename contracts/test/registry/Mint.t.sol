// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAgentRegistry as IRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {AGENT, COMMITTEE, DEFINITION, Deployed, STRANGER} from "../support/Deployed.sol";
import {assertText, VM, within} from "../support/Vm.sol";

contract MintTest is Deployed {
    bytes private constant ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789";

    function testMintsANamedAgent(bytes32 seed, uint8 length, bool facilitates) public {
        bytes memory label = new bytes(within(length, 1, 63));
        for (uint256 i; i < label.length; ++i) {
            label[i] = ALPHABET[uint256(keccak256(abi.encode(seed, i))) % ALPHABET.length];
        }
        IRegistry.Role role = facilitates ? IRegistry.Role.Facilitator : IRegistry.Role.Expert;
        uint256 agentId = _mint(_params(string(label), role));

        IRegistry.Agent memory agent = registry.getAgent(agentId);
        VM.assertEq(registry.agentIdOf(string(label)), agentId);
        assertText(agent.label, string(label));
        VM.assertEq(agent.owner, owner);
        VM.assertEq(uint256(agent.role), uint256(role));
        VM.assertEq(agent.definitionHash, DEFINITION);
        VM.assertEq(agent.committeeId, COMMITTEE);
        VM.assertEq(agent.epoch, 1);
        VM.assertFalse(agent.paused);
    }

    function testALabelHoldsOnlyLowerCaseDigitsAndHyphens() public {
        for (uint256 code; code < 256; ++code) {
            bytes1 char = bytes1(uint8(code));
            string memory label = string(bytes.concat("a", char, "z"));
            bool allowed = char == "-";
            for (uint256 i; i < ALPHABET.length; ++i) {
                allowed = allowed || ALPHABET[i] == char;
            }
            if (allowed) _mint(label);
            else _assertInvalid(label);
        }
    }

    function testRefusesLabelsThatAreNotNormal() public {
        string[7] memory labels = ["", "Alice", "a.b", "ali\u200bce", "-a", "a-", "xn--bcher-kva"];
        for (uint256 i; i < labels.length; ++i) {
            _assertInvalid(labels[i]);
        }
        _assertInvalid("sixty-four-characters-is-one-more-than-a-dns-label-can-ever-hold");
    }

    function testALabelIsTakenOnce() public {
        VM.expectRevert(abi.encodeWithSelector(IRegistry.LabelTaken.selector, "treasury", AGENT));
        _mint("treasury");
    }

    function testEachRoleNeedsItsOwnFields(uint8 fault) public {
        IRegistry.MintParams memory params = _params("new", IRegistry.Role.Expert);
        fault %= 6;
        if (fault == 0) params.definitionHash = 0;
        if (fault == 1) params.committeeId = 0;
        if (fault == 2) params.committeeId = COMMITTEE + 1;
        if (fault == 3) params.role = IRegistry.Role.Human;
        if (fault == 4) params.speaksFor = _mintHuman();
        if (fault == 5) (params.role, params.speaksFor) = (IRegistry.Role.Clone, AGENT);
        VM.expectPartialRevert(
            [
                IRegistry.DefinitionRequired.selector,
                IRegistry.UnknownCommittee.selector,
                IRegistry.UnknownCommittee.selector,
                IRegistry.AgentIsHuman.selector,
                IRegistry.NotClone.selector,
                IRegistry.NotHuman.selector
            ][fault]
        );
        _mint(params);
    }

    function testOnlyRegistrarsMintInAClosedRegistry() public {
        address[] memory registrars = new address[](1);
        registrars[0] = person;
        _deployAll(registrars);
        VM.assertEq(registry.ownerOf(_mintHuman()), person);

        bytes memory reason = abi.encodeWithSelector(IRegistry.NotRegistrar.selector, STRANGER);
        VM.startPrank(STRANGER);
        VM.expectRevert(reason);
        registry.mint(_params("eve", IRegistry.Role.Human));
        VM.expectRevert(reason);
        registry.register();
    }

    function testAnUnmintedAgentHasNoAccountToFund(uint256 agentId) public {
        VM.assume(agentId != AGENT);
        VM.expectRevert(abi.encodeWithSelector(IRegistry.UnknownAgent.selector, agentId));
        registry.accountOf(agentId);
    }

    function _assertInvalid(string memory label) private {
        VM.expectRevert(abi.encodeWithSelector(IRegistry.InvalidLabel.selector, label));
        _mint(label);
    }
}
