// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {InteroperableAddress} from "@openzeppelin/contracts/utils/draft-InteroperableAddress.sol";
import {ERC165} from "@openzeppelin/contracts/utils/introspection/ERC165.sol";
import {Strings} from "@openzeppelin/contracts/utils/Strings.sol";
import {AgentRegistry} from "./AgentRegistry.sol";
import {IExtendedResolver} from "./interfaces/IExtendedResolver.sol";

/// @title Resolves every agent's ENS name from the registry
/// @notice Set as the resolver of the registry's parent name, it answers for each label under it (ENSIP-10).
/// @dev Holds no state, so a name costs no ENS writes and has no admin.
contract AgentResolver is IExtendedResolver, ERC165 {
    using Strings for *;

    bytes4 private constant ADDR = bytes4(keccak256("addr(bytes32)"));
    bytes4 private constant ADDR_FOR_COIN = bytes4(keccak256("addr(bytes32,uint256)"));
    bytes4 private constant TEXT = bytes4(keccak256("text(bytes32,string)"));

    uint256 private constant COIN_TYPE_ETH = 60;
    uint256 private constant COIN_TYPE_EVM = 1 << 31;

    /// @notice Where every answer comes from.
    AgentRegistry public immutable registry;

    /// @notice Whether ENS is on this chain. If it is not, an account here is never offered as coin type 60.
    bool public immutable sharesChainWithEns;

    /// @dev The hash of the parent name in DNS wire format.
    bytes32 private immutable _parentHash;

    /// @dev Named as ENS's universal resolver names it, so that clients take it for a missing record.
    error UnsupportedResolverProfile(bytes4 selector);

    constructor(AgentRegistry registry_, bool sharesChainWithEns_) {
        registry = registry_;
        sharesChainWithEns = sharesChainWithEns_;
        _parentHash = keccak256(_toDns(registry_.parentName()));
    }

    /// @notice Answers `addr` and `text`. Every record of a name that was never minted is empty.
    /// @dev The name decides which agent is meant. The node inside `data` is not read.
    function resolve(bytes calldata name, bytes calldata data) external view returns (bytes memory) {
        uint256 agentId = _agentNamed(name);
        bytes4 selector = bytes4(data);
        if (selector == ADDR) return abi.encode(_account(agentId, COIN_TYPE_ETH));
        if (selector == ADDR_FOR_COIN) {
            (, uint256 coinType) = abi.decode(data[4:], (bytes32, uint256));
            address account = _account(agentId, coinType);
            return abi.encode(account == address(0) ? bytes("") : abi.encodePacked(account));
        }
        require(selector == TEXT, UnsupportedResolverProfile(selector));
        (, string memory key) = abi.decode(data[4:], (bytes32, string));
        return abi.encode(agentId == 0 ? "" : textOf(agentId, key));
    }

    /// @notice A text record. What the registry knows is fixed; any other key is the agent's ERC-8004 metadata.
    function textOf(uint256 agentId, string memory key) public view returns (string memory value) {
        if (key.equal("role")) return registry.registrationFile().roleOf(registry, agentId);
        if (key.equal("description")) return registry.registrationFile().descriptionOf(registry, agentId);
        // Reverts for an unknown agent, as the two above do.
        uint32 committeeId = registry.standingOf(agentId).committeeId;
        if (key.equal(registrationKey(agentId))) return "1";
        // ERC-8004 keeps raw bytes under this key.
        if (key.equal("agentWallet")) return "";

        value = string(registry.getMetadata(agentId, key));
        if (bytes(value).length != 0) return value;
        if (key.equal("avatar")) return registry.registrationFile().imageOf(registry, agentId);
        if (key.equal("agent-context")) return _context(agentId);
        if (key.equal("url") && committeeId != 0) {
            return registry.committees().getCommittee(committeeId).members[0].endpoint;
        }
    }

    /// @notice The ENSIP-25 text key by which a name vouches for the agent's entry in the registry.
    function registrationKey(uint256 agentId) public view returns (string memory) {
        bytes memory where = InteroperableAddress.formatEvmV1(block.chainid, address(registry));
        return string.concat("agent-registration[", where.toHexString(), "][", agentId.toString(), "]");
    }

    /// @inheritdoc ERC165
    function supportsInterface(bytes4 interfaceId) public view override returns (bool) {
        return interfaceId == type(IExtendedResolver).interfaceId || super.supportsInterface(interfaceId);
    }

    /// @dev Zero unless `name` is one minted label directly under the parent.
    function _agentNamed(bytes calldata name) private view returns (uint256) {
        if (name.length == 0) return 0;
        uint256 end = 1 + uint256(uint8(name[0]));
        if (end > name.length || keccak256(name[end:]) != _parentHash) return 0;
        return registry.agentIdOf(string(name[1:end]));
    }

    /// @dev An account exists on this chain alone, so what is sent to it on another is lost (ENSIP-11).
    function _account(uint256 agentId, uint256 coinType) private view returns (address) {
        bool isHere = coinType == COIN_TYPE_ETH
            ? sharesChainWithEns
            : block.chainid < COIN_TYPE_EVM && coinType == (COIN_TYPE_EVM | block.chainid);
        return agentId != 0 && isHere ? registry.accountOf(agentId) : address(0);
    }

    /// @dev ENSIP-26's entry point, in plain text.
    function _context(uint256 agentId) private view returns (string memory) {
        string memory identity = string.concat(
            "Role: ", textOf(agentId, "role"), "\nAccount: ", _onThisChain(registry.accountOf(agentId))
        );
        string memory entry =
            string.concat("\nERC-8004: agent ", agentId.toString(), " of ", _onThisChain(address(registry)));
        return string.concat(identity, entry, "\n\n", textOf(agentId, "description"));
    }

    function _onThisChain(address account) private view returns (string memory) {
        return string.concat("eip155:", block.chainid.toString(), ":", account.toChecksumHexString());
    }

    /// @dev Turns each dot into the length of the label after it.
    function _toDns(string memory name) private pure returns (bytes memory encoded) {
        encoded = bytes.concat(".", bytes(name), hex"00");
        uint8 length;
        for (uint256 i = encoded.length - 1; i > 0; --i) {
            if (encoded[i - 1] == ".") (encoded[i - 1], length) = (bytes1(length), 0);
            else ++length;
        }
    }
}
