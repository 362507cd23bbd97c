// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC721Errors} from "@openzeppelin/contracts/interfaces/draft-IERC6093.sol";
import {Base64} from "@openzeppelin/contracts/utils/Base64.sol";
import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {IAgentRegistry as IRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {Identities} from "../../src/registry/Identities.sol";
import {AGENT, BUYER_KEY, COMMITTEE, Deployed, OWNER_KEY, STRANGER} from "../support/Deployed.sol";
import {Signing} from "../support/Signing.sol";
import {assertText, VM, within} from "../support/Vm.sol";

/// @title ERC-8004
contract IdentityTest is Deployed {
    bytes private constant DATA_URI = "data:application/json;base64,";

    function testRegisterMintsANamelessPausedExpert(string calldata uri, bytes calldata value) public {
        VM.assume(bytes(uri).length != 0);
        Identities.MetadataEntry[] memory metadata = new Identities.MetadataEntry[](1);
        metadata[0] = Identities.MetadataEntry("key", value);
        VM.expectEmit(address(registry));
        emit Identities.Registered(2, uri, owner);
        VM.prank(owner);
        uint256 agentId = registry.register(uri, metadata);

        IRegistry.Agent memory agent = registry.getAgent(agentId);
        assertText(agent.label, "");
        VM.assertTrue(agent.paused && agent.role == IRegistry.Role.Expert);
        assertText(registry.tokenURI(agentId), uri);
        VM.assertEq(registry.getMetadata(agentId, "key"), value);
        VM.assertEq(registry.getMetadata(agentId, "agentWallet"), abi.encodePacked(owner));
    }

    function testARegisteredAgentIsActiveOnceItHasADefinitionAndACommittee() public {
        VM.prank(owner);
        uint256 agentId = registry.register();
        assertText(VM.parseJsonString(_file(agentId), ".name"), "Agent 2");
        _redefine(agentId);
        VM.assertFalse(VM.parseJsonBool(_file(agentId), ".active"));
        VM.prank(owner);
        registry.setCommittee(agentId, COMMITTEE);
        VM.assertTrue(VM.parseJsonBool(_file(agentId), ".active"));
    }

    function testTheRegistrationFileIsCompleteStraightAfterTheMint() public view {
        string memory file = _file(AGENT);
        assertText(VM.parseJsonString(file, ".type"), "https://eips.ethereum.org/EIPS/eip-8004#registration-v1");
        assertText(VM.parseJsonString(file, ".name"), "treasury.team.eth");
        assertText(VM.parseJsonString(file, ".description"), "A Quorate expert agent.");
        assertText(VM.parseJsonString(file, ".image"), registry.registrationFile().imageOf(registry, AGENT));
        assertText(VM.parseJsonString(file, ".services[0].endpoint"), "treasury.team.eth");
        VM.assertFalse(VM.parseJsonBool(file, ".x402Support"));
        VM.assertEq(VM.parseJsonUint(file, ".registrations[0].agentId"), AGENT);
        assertText(
            VM.parseJsonString(file, ".registrations[0].agentRegistry"),
            string.concat("eip155:31337:", VM.toString(address(registry)))
        );
    }

    function testADescriptionStaysText(bytes memory text) public {
        for (uint256 i; i < text.length; ++i) {
            text[i] &= 0x7f;
        }
        string memory description = string.concat("\",\"name\":\"\\\x00\x1b", string(text));
        VM.prank(owner);
        registry.setDescription(AGENT, description);
        assertText(VM.parseJsonString(_file(AGENT), ".description"), description);
    }

    function testOperatorsMayEditTheIdentityAndStrangersMayNot() public {
        VM.prank(owner);
        registry.approve(buyer, AGENT);
        VM.assertTrue(registry.isAuthorizedOrOwner(buyer, AGENT));
        VM.assertFalse(registry.isAuthorizedOrOwner(STRANGER, AGENT));
        VM.prank(buyer);
        registry.setAgentURI(AGENT, "ipfs://file");
        assertText(registry.tokenURI(AGENT), "ipfs://file");

        bytes4 reason = IERC721Errors.ERC721InsufficientApproval.selector;
        VM.expectPartialRevert(reason);
        registry.setAgentURI(AGENT, "");
        VM.expectPartialRevert(reason);
        registry.setMetadata(AGENT, "key", "");
        VM.expectPartialRevert(reason);
        registry.setAgentWallet(AGENT, buyer, block.timestamp, "");
        VM.expectPartialRevert(reason);
        registry.unsetAgentWallet(AGENT);
    }

    function testTheWalletChangesOnlyWithItsOwnFreshSignature(uint256 deadline) public {
        deadline = within(deadline, block.timestamp, block.timestamp + 5 minutes);
        VM.startPrank(owner);
        VM.expectPartialRevert(Identities.ReservedMetadataKey.selector);
        registry.setMetadata(AGENT, "agentWallet", abi.encodePacked(buyer));
        VM.expectPartialRevert(Identities.InvalidWalletSignature.selector);
        _setWallet(OWNER_KEY, deadline);
        VM.expectPartialRevert(Identities.InvalidWalletDeadline.selector);
        _setWallet(BUYER_KEY, deadline + 301);
        VM.expectPartialRevert(Identities.InvalidWalletDeadline.selector);
        _setWallet(BUYER_KEY, deadline - 301);

        _setWallet(BUYER_KEY, deadline);
        VM.assertEq(registry.getAgentWallet(AGENT), buyer);
        registry.unsetAgentWallet(AGENT);
        VM.assertEq(registry.getAgentWallet(AGENT), address(0));
    }

    function testTheWalletMayAlsoSignInTheDomainThatTheRegistryReports() public {
        (, string memory name,,,,,) = registry.eip712Domain();
        VM.startPrank(owner);
        VM.expectPartialRevert(Identities.InvalidWalletSignature.selector);
        _setWallet("Another", BUYER_KEY, block.timestamp);
        _setWallet(name, BUYER_KEY, block.timestamp);
        VM.assertEq(registry.getAgentWallet(AGENT), buyer);
    }

    function testATransferClearsTheWallet() public {
        VM.assertEq(registry.getAgentWallet(AGENT), owner);
        _transfer(AGENT, buyer);
        VM.assertEq(registry.getAgentWallet(AGENT), address(0));
        VM.assertEq(registry.getMetadata(AGENT, "agentWallet"), bytes(""));
    }

    function _setWallet(uint256 key, uint256 deadline) private {
        _setWallet("ERC8004IdentityRegistry", key, deadline);
    }

    function _setWallet(string memory domainName, uint256 key, uint256 deadline) private {
        bytes32 typeHash = keccak256("AgentWalletSet(uint256 agentId,address newWallet,address owner,uint256 deadline)");
        bytes32 domain = Signing.domain(domainName, address(registry));
        bytes32 digest = Signing.typed(domain, abi.encode(typeHash, AGENT, buyer, owner, deadline));
        registry.setAgentWallet(AGENT, buyer, deadline, Signing.ecdsa(key, digest));
    }

    function _file(uint256 agentId) private view returns (string memory) {
        bytes memory uri = bytes(registry.tokenURI(agentId));
        VM.assertEq(Bytes.slice(uri, 0, DATA_URI.length), DATA_URI);
        return string(Base64.decode(string(Bytes.slice(uri, DATA_URI.length))));
    }
}
