// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity ^0.8.28;

import {Clones} from "@openzeppelin/contracts/proxy/Clones.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {IExtendedResolver} from "../interfaces/IExtendedResolver.sol";
import {LocalUniversalResolver} from "./LocalUniversalResolver.sol";

// Stand-ins for ENS v2, with the interface and the refusals of ensdomains/contracts-v2. They mint no tokens.

/// @title Stands in for `PermissionedRegistry` and `UserRegistry`
contract EnsV2Registry {
    enum Status {
        AVAILABLE,
        RESERVED,
        REGISTERED
    }

    struct State {
        Status status;
        uint64 expiry;
        address latestOwner;
        uint256 tokenId;
        uint256 resource;
    }

    struct Entry {
        address owner;
        uint64 expiry;
        EnsV2Registry subregistry;
        address resolver;
    }

    uint256 private constant ROOT = 0;
    uint256 private constant REGISTRAR = 1;
    uint256 private constant SET_SUBREGISTRY = 1 << 20;
    uint256 private constant SET_RESOLVER = 1 << 24;

    bool private _isInitialized;
    mapping(uint256 id => Entry) private _entries;
    mapping(uint256 resource => mapping(address account => uint256 roles)) private _roles;

    error InvalidInitialization();
    error EACUnauthorizedAccountRoles(uint256 resource, uint256 roleBitmap, address account);
    error LabelAlreadyRegistered(string label);
    error CannotSetPastExpiry(uint64 expiry);

    modifier onlyRoles(uint256 id, uint256 roles) {
        require(hasRoles(id, roles, msg.sender), EACUnauthorizedAccountRoles(id, roles, msg.sender));
        _;
    }

    function initialize(address rootAccount, uint256 roles) external {
        require(!_isInitialized, InvalidInitialization());
        _isInitialized = true;
        _roles[ROOT][rootAccount] = roles;
    }

    /// @dev With no owner, it reserves the label.
    function register(
        string calldata label,
        address owner,
        EnsV2Registry subregistry,
        address resolver,
        uint256 roles,
        uint64 expiry
    ) external onlyRoles(ROOT, REGISTRAR) returns (uint256 id) {
        id = uint256(keccak256(bytes(label)));
        require(_live(id).expiry == 0, LabelAlreadyRegistered(label));
        require(expiry > block.timestamp, CannotSetPastExpiry(expiry));
        _entries[id] = Entry(owner, expiry, subregistry, resolver);
        _roles[id][owner] = roles;
    }

    function setResolver(uint256 id, address resolver) external onlyRoles(id, SET_RESOLVER) {
        _entries[id].resolver = resolver;
    }

    function setSubregistry(uint256 id, EnsV2Registry subregistry) external onlyRoles(id, SET_SUBREGISTRY) {
        _entries[id].subregistry = subregistry;
    }

    function getResolver(string calldata label) external view returns (address) {
        return _live(uint256(keccak256(bytes(label)))).resolver;
    }

    function getSubregistry(string calldata label) external view returns (EnsV2Registry) {
        return _live(uint256(keccak256(bytes(label)))).subregistry;
    }

    function getState(uint256 id) external view returns (State memory) {
        Entry storage entry = _entries[id];
        Status held = entry.owner == address(0) ? Status.RESERVED : Status.REGISTERED;
        return State(_live(id).expiry == 0 ? Status.AVAILABLE : held, entry.expiry, entry.owner, id, id);
    }

    function hasRootRoles(uint256 roles, address account) external view returns (bool) {
        return hasRoles(ROOT, roles, account);
    }

    function hasRoles(uint256 id, uint256 roles, address account) public view returns (bool) {
        return (_roles[ROOT][account] | _roles[id][account]) & roles == roles;
    }

    function _live(uint256 id) private view returns (Entry memory entry) {
        if (_entries[id].expiry > block.timestamp) entry = _entries[id];
    }
}

/// @title Stands in for `VerifiableFactory`
contract EnsV2Factory {
    function deployProxy(address implementation, uint256 salt, bytes calldata data) external returns (address proxy) {
        proxy = Clones.cloneDeterministic(implementation, keccak256(abi.encode(msg.sender, salt)));
        Address.functionCall(proxy, data);
    }
}

/// @title Stands in for `ENSV1Resolver`, through which v2 reaches the names that are still in v1
contract EnsV2Mirror is IExtendedResolver {
    LocalUniversalResolver private immutable _v1;

    constructor(LocalUniversalResolver v1) {
        _v1 = v1;
    }

    function resolve(bytes calldata name, bytes calldata data) external view returns (bytes memory answer) {
        (answer,) = _v1.resolve(name, data);
    }

    function getResolver(bytes calldata name) external view returns (address resolver, bool isOffchain) {
        (resolver,,) = _v1.findResolver(name);
        isOffchain = false;
    }
}

/// @title Stands in for `UniversalResolverV2`, for extended resolvers alone
contract EnsV2UniversalResolver {
    EnsV2Registry private immutable _root;

    error ResolverNotFound(bytes name);

    constructor(EnsV2Registry root) {
        _root = root;
    }

    function resolveWithGateways(bytes calldata name, bytes calldata data, string[] calldata)
        external
        view
        returns (bytes memory, address)
    {
        return resolve(name, data);
    }

    function findRegistries(bytes calldata name) external view returns (EnsV2Registry[] memory registries) {
        (registries,) = _walk(name, 0);
    }

    function resolve(bytes calldata name, bytes calldata data) public view returns (bytes memory, address) {
        (, address resolver) = _walk(name, 0);
        require(resolver.code.length != 0, ResolverNotFound(name));
        return (IExtendedResolver(resolver).resolve(name, data), resolver);
    }

    /// @dev From the root down. The deepest resolver wins.
    function _walk(bytes calldata name, uint256 level)
        private
        view
        returns (EnsV2Registry[] memory registries, address resolver)
    {
        uint256 end = 1 + uint256(uint8(name[0]));
        if (end == 1) {
            registries = new EnsV2Registry[](level + 1);
            registries[level] = _root;
            return (registries, address(0));
        }
        (registries, resolver) = _walk(name[end:], level + 1);
        EnsV2Registry above = registries[level + 1];
        if (address(above) == address(0)) return (registries, resolver);
        registries[level] = above.getSubregistry(string(name[1:end]));
        address own = above.getResolver(string(name[1:end]));
        if (own != address(0)) resolver = own;
    }
}
