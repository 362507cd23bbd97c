// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {MessageHashUtils} from "@openzeppelin/contracts/utils/cryptography/MessageHashUtils.sol";
import {Signers} from "../libraries/Signers.sol";
import {Agents} from "./Agents.sol";

/// @title The ERC-8004 identity registry
/// @notice As that standard says, an agent's ERC-721 operators may change what is here. None of it has a
/// bearing on the agent's history or funds.
abstract contract Identities is Agents, EIP712 {
    struct MetadataEntry {
        string metadataKey;
        bytes metadataValue;
    }

    /// @dev Until it is `changed` the wallet is the owner, which spares each mint a slot.
    struct Wallet {
        address account;
        bool changed;
    }

    string private constant WALLET_KEY = "agentWallet";
    uint256 private constant MAX_DEADLINE_DELAY = 5 minutes;
    bytes32 private constant DOMAIN_TYPEHASH =
        keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
    bytes32 private constant WALLET_TYPEHASH =
        keccak256("AgentWalletSet(uint256 agentId,address newWallet,address owner,uint256 deadline)");

    mapping(uint256 agentId => string) internal _uris;
    mapping(uint256 agentId => Wallet) private _wallets;
    mapping(uint256 agentId => mapping(string key => bytes)) private _metadata;

    event Registered(uint256 indexed agentId, string agentURI, address indexed owner);
    event URIUpdated(uint256 indexed agentId, string newURI, address indexed updatedBy);
    event MetadataSet(
        uint256 indexed agentId, string indexed indexedMetadataKey, string metadataKey, bytes metadataValue
    );

    error ReservedMetadataKey(string key);
    error InvalidWalletDeadline(uint256 deadline);
    error InvalidWalletSignature(address wallet);

    /// @notice Mints the caller a nameless expert, paused until it has a definition and a committee.
    function register() external returns (uint256 agentId) {
        return _register("");
    }

    /// @notice As `register()`, with a registration file of the caller's own.
    function register(string calldata agentURI) external returns (uint256 agentId) {
        return _register(agentURI);
    }

    /// @notice As `register(string)`, with metadata.
    function register(string calldata agentURI, MetadataEntry[] calldata metadata)
        external
        returns (uint256 agentId)
    {
        agentId = _register(agentURI);
        for (uint256 i; i < metadata.length; ++i) {
            _setMetadata(agentId, metadata[i].metadataKey, metadata[i].metadataValue);
        }
    }

    /// @notice Points to another registration file. An empty URI brings back the derived one.
    function setAgentURI(uint256 agentId, string calldata newURI) external {
        _requireAuthorized(agentId);
        _uris[agentId] = newURI;
        emit URIUpdated(agentId, newURI, msg.sender);
    }

    /// @notice Sets any metadata but `agentWallet`.
    function setMetadata(uint256 agentId, string calldata metadataKey, bytes calldata metadataValue) external {
        _requireAuthorized(agentId);
        _setMetadata(agentId, metadataKey, metadataValue);
    }

    /// @notice Sets where the agent is paid, with that wallet's signature, good for five minutes at most.
    function setAgentWallet(uint256 agentId, address newWallet, uint256 deadline, bytes calldata signature)
        external
    {
        _requireAuthorized(agentId);
        require(
            block.timestamp <= deadline && deadline <= block.timestamp + MAX_DEADLINE_DELAY,
            InvalidWalletDeadline(deadline)
        );
        bytes32 message = keccak256(abi.encode(WALLET_TYPEHASH, agentId, newWallet, _ownerOf(agentId), deadline));
        require(_walletHasSigned(newWallet, message, signature), InvalidWalletSignature(newWallet));
        _setWallet(agentId, newWallet);
    }

    /// @notice Clears the agent's wallet.
    function unsetAgentWallet(uint256 agentId) external {
        _requireAuthorized(agentId);
        _setWallet(agentId, address(0));
    }

    /// @notice The value under a key. That of `agentWallet` is 20 bytes, or empty.
    function getMetadata(uint256 agentId, string calldata metadataKey) external view returns (bytes memory) {
        return _isWalletKey(metadataKey) ? _encodeWallet(getAgentWallet(agentId)) : _metadata[agentId][metadataKey];
    }

    /// @notice Whether `spender` is the owner or an operator. The reference reputation registry asks this.
    function isAuthorizedOrOwner(address spender, uint256 agentId) external view returns (bool) {
        return _isAuthorized(_requireOwned(agentId), spender, agentId);
    }

    /// @notice Where the agent is paid: the first owner until it is changed, and zero after a transfer.
    function getAgentWallet(uint256 agentId) public view returns (address) {
        Wallet storage wallet = _wallets[agentId];
        return wallet.changed ? wallet.account : _ownerOf(agentId);
    }

    /// @dev Emits what ERC-8004 asks of every new agent.
    function _announce(uint256 agentId, string memory agentURI, address owner) internal {
        emit Registered(agentId, agentURI, owner);
        emit MetadataSet(agentId, WALLET_KEY, WALLET_KEY, _encodeWallet(owner));
    }

    function _update(address to, uint256 agentId, address auth) internal virtual override returns (address from) {
        from = super._update(to, agentId, auth);
        if (from != address(0)) _setWallet(agentId, address(0));
    }

    function _requireRegistrar() internal view virtual;

    function _register(string memory agentURI) private returns (uint256 agentId) {
        _requireRegistrar();
        State memory state;
        state.role = Role.Expert;
        state.needsDefinition = true;
        agentId = _create(msg.sender, state);
        _uris[agentId] = agentURI;
        emit AgentMinted(agentId, msg.sender, "", Role.Expert, 0, 0, 0);
        _announce(agentId, agentURI, msg.sender);
    }

    function _setMetadata(uint256 agentId, string calldata key, bytes calldata value) private {
        require(!_isWalletKey(key), ReservedMetadataKey(key));
        _metadata[agentId][key] = value;
        emit MetadataSet(agentId, key, key, value);
    }

    function _setWallet(uint256 agentId, address wallet) private {
        _wallets[agentId] = Wallet(wallet, true);
        emit MetadataSet(agentId, WALLET_KEY, WALLET_KEY, _encodeWallet(wallet));
    }

    function _requireAuthorized(uint256 agentId) private view {
        _checkAuthorized(_ownerOf(agentId), msg.sender, agentId);
    }

    /// @dev Some ERC-8004 clients sign in the reference contracts' domain, and some in the one that
    /// `eip712Domain` reports. Both name this chain and this contract.
    function _walletHasSigned(address wallet, bytes32 message, bytes calldata signature) private view returns (bool) {
        return Signers.hasSigned(wallet, MessageHashUtils.toTypedDataHash(_referenceDomain(), message), signature)
            || Signers.hasSigned(wallet, _hashTypedDataV4(message), signature);
    }

    function _referenceDomain() private view returns (bytes32) {
        return keccak256(
            abi.encode(
                DOMAIN_TYPEHASH, keccak256("ERC8004IdentityRegistry"), keccak256("1"), block.chainid, address(this)
            )
        );
    }

    function _isWalletKey(string calldata key) private pure returns (bool) {
        return keccak256(bytes(key)) == keccak256(bytes(WALLET_KEY));
    }

    function _encodeWallet(address wallet) private pure returns (bytes memory) {
        return wallet == address(0) ? bytes("") : abi.encodePacked(wallet);
    }
}
