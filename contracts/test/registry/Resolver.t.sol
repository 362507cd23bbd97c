// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {AgentResolver} from "../../src/AgentResolver.sol";
import {AGENT, COMMITTEE, Deployed, MEMBER_KEY} from "../support/Deployed.sol";
import {assertText, VM} from "../support/Vm.sol";

contract ResolverTest is Deployed {
    bytes private constant PARENT = "\x04team\x03eth\x00";
    bytes private constant TREASURY = "\x08treasury\x04team\x03eth\x00";
    uint256 private constant EVM = 0x80000000;

    AgentResolver private resolver;

    function setUp() public override {
        super.setUp();
        resolver = _resolverFor(address(registry), true);
    }

    function testAdvertisesEnsip10() public view {
        VM.assertTrue(resolver.supportsInterface(0x9061b923));
        VM.assertTrue(resolver.supportsInterface(0x01ffc9a7));
        VM.assertFalse(resolver.supportsInterface(0xffffffff));
    }

    function testANameResolvesToItsAccountWhoeverOwnsIt() public {
        VM.assertEq(_addr(TREASURY), account);
        _transfer(AGENT, buyer);
        VM.assertEq(_addr(TREASURY), account);
    }

    function testOnlyAMintedLabelDirectlyUnderTheParentResolves() public {
        registry.register();
        bytes[8] memory names = [
            bytes("\x06nobody\x04team\x03eth\x00"),
            PARENT,
            "\x01x\x08treasury\x04team\x03eth\x00",
            "\x08treasury\x05other\x03eth\x00",
            "\x08Treasury\x04team\x03eth\x00",
            "\x00\x04team\x03eth\x00",
            hex"ff00",
            ""
        ];
        for (uint256 i; i < names.length; ++i) {
            VM.assertEq(_addr(names[i]), address(0));
            VM.assertEq(_addr(names[i], 60), "");
            assertText(_text(names[i], "role"), "");
        }
    }

    function testNoOtherBytesNameTheAgent(bytes calldata name) public view {
        VM.assume(keccak256(name) != keccak256(TREASURY));
        VM.assertEq(_addr(name), address(0));
    }

    function testOffersTheAccountForThisChainAlone(uint256 coinType) public view {
        VM.assertEq(_addr(TREASURY, 60), abi.encodePacked(account));
        VM.assertEq(_addr(TREASURY, EVM | block.chainid), abi.encodePacked(account));
        VM.assertEq(_addr(TREASURY, EVM), "");
        VM.assume(coinType != 60 && coinType != EVM | block.chainid);
        VM.assertEq(_addr(TREASURY, coinType), "");
    }

    function testAwayFromEnsTheAccountIsNoMainnetAddress() public {
        resolver = _resolverFor(address(registry), false);
        VM.assertEq(_addr(TREASURY), address(0));
        VM.assertEq(_addr(TREASURY, 60), "");
        VM.assertEq(_addr(TREASURY, EVM | block.chainid), abi.encodePacked(account));
    }

    function testAChainIdTooLargeForEnsip11BorrowsNoOtherChainsCoinType() public {
        VM.chainId(EVM | 10);
        VM.assertEq(_addr(TREASURY, EVM | 10), "");
    }

    function testTheRegistrationKeyMatchesEnsip25sExample() public {
        address example = 0x8004A169FB4a3325136EB29fA0ceB6D2e539a432;
        VM.etch(example, address(registry).code);
        VM.chainId(1);
        assertText(
            _resolverFor(example, true).registrationKey(167),
            "agent-registration[0x000100000101148004a169fb4a3325136eb29fa0ceb6d2e539a432][167]"
        );
    }

    function testANameVouchesForItsOwnEntryAlone() public {
        uint256 other = _mint("other");
        assertText(_text(TREASURY, resolver.registrationKey(AGENT)), "1");
        assertText(_text(TREASURY, resolver.registrationKey(other)), "");
    }

    function testDerivesRecordsUntilTheOwnerSetsThem() public {
        VM.prank(VM.addr(MEMBER_KEY));
        committees.setEndpoint(COMMITTEE, "https://node.example");
        assertText(_text(TREASURY, "url"), "https://node.example");
        assertText(_text(TREASURY, "avatar"), registry.registrationFile().imageOf(registry, AGENT));
        assertText(_text(TREASURY, "agent-endpoint[mcp]"), "");

        string[4] memory keys = ["url", "avatar", "agent-context", "agent-endpoint[mcp]"];
        for (uint256 i; i < keys.length; ++i) {
            VM.prank(owner);
            registry.setMetadata(AGENT, keys[i], "mine");
            assertText(_text(TREASURY, keys[i]), "mine");
        }
    }

    function testMetadataCannotContradictTheRegistry() public {
        string[3] memory keys = ["role", "description", resolver.registrationKey(AGENT)];
        string[3] memory values = ["expert", "A Quorate expert agent.", "1"];
        for (uint256 i; i < keys.length; ++i) {
            VM.prank(owner);
            registry.setMetadata(AGENT, keys[i], "human");
            assertText(_text(TREASURY, keys[i]), values[i]);
        }
        assertText(_text(TREASURY, "agentWallet"), "");
    }

    function testADescriptionComesBackAsItWasWritten() public {
        VM.prank(owner);
        registry.setDescription(AGENT, "Pays \"known\"\nsuppliers");
        assertText(_text(TREASURY, "description"), "Pays \"known\"\nsuppliers");
    }

    function testAHumanHasNoCommitteeToGiveItAUrl() public {
        _mintHuman();
        assertText(_text("\x03bob\x04team\x03eth\x00", "role"), "human");
        assertText(_text("\x03bob\x04team\x03eth\x00", "url"), "");
    }

    function testRefusesOtherKindsOfRecord() public {
        bytes memory data = abi.encodeWithSignature("contenthash(bytes32)", 0);
        VM.expectRevert(abi.encodeWithSelector(AgentResolver.UnsupportedResolverProfile.selector, bytes4(data)));
        resolver.resolve(TREASURY, data);
    }

    function _resolverFor(address where, bool sharesChain) private returns (AgentResolver) {
        return AgentResolver(_deploy("AgentResolver", abi.encode(where, sharesChain)));
    }

    function _addr(bytes memory name) private view returns (address) {
        return abi.decode(resolver.resolve(name, abi.encodeWithSignature("addr(bytes32)", 0)), (address));
    }

    function _addr(bytes memory name, uint256 coinType) private view returns (bytes memory) {
        bytes memory data = abi.encodeWithSignature("addr(bytes32,uint256)", 0, coinType);
        return abi.decode(resolver.resolve(name, data), (bytes));
    }

    function _text(bytes memory name, string memory key) private view returns (string memory) {
        return abi.decode(resolver.resolve(name, abi.encodeWithSignature("text(bytes32,string)", 0, key)), (string));
    }
}
