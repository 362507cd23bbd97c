// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Create2} from "@openzeppelin/contracts/utils/Create2.sol";
import {ERC165Checker} from "@openzeppelin/contracts/utils/introspection/ERC165Checker.sol";
import {IExtendedResolver} from "../interfaces/IExtendedResolver.sol";

/// @title What this file needs of ENS's registry
interface IEnsRegistry {
    function setOwner(bytes32 node, address owner) external;
    function resolver(bytes32 node) external view returns (address);
}

/// @title ENS for a local chain: the calls that viem and ensjs make to resolve a name
/// @dev It has no reverse resolution and no off-chain lookups. Its errors are those of ENS's own.
contract LocalUniversalResolver {
    bytes4 private constant MULTICALL = bytes4(keccak256("multicall(bytes[])"));

    IEnsRegistry public immutable registry;

    error ResolverNotFound(bytes name);
    error ResolverNotContract(bytes name, address resolver);
    error ResolverError(bytes errorData);

    /// @dev ENS's registry gives the root to whatever creates it, so it is created here and the root handed on.
    constructor(bytes memory registryCode, address rootOwner) {
        registry = IEnsRegistry(Create2.deploy(0, 0, registryCode));
        registry.setOwner(0, rootOwner);
    }

    function resolveWithGateways(bytes calldata name, bytes calldata data, string[] calldata)
        external
        view
        returns (bytes memory, address)
    {
        return resolve(name, data);
    }

    /// @dev In a multicall, a call that fails gives its error in place of its answer.
    function resolve(bytes calldata name, bytes calldata data) public view returns (bytes memory, address) {
        (address resolver,, uint256 offset) = findResolver(name);
        bool extended = ERC165Checker.supportsERC165InterfaceUnchecked(resolver, type(IExtendedResolver).interfaceId);
        require(resolver != address(0) && (extended || offset == 0), ResolverNotFound(name));
        require(resolver.code.length != 0, ResolverNotContract(name, resolver));

        if (bytes4(data) != MULTICALL) {
            (bool ok, bytes memory answer) = _ask(resolver, extended, name, data);
            require(ok, ResolverError(answer));
            return (answer, resolver);
        }
        bytes[] memory calls = abi.decode(data[4:], (bytes[]));
        for (uint256 i; i < calls.length; ++i) {
            (, calls[i]) = _ask(resolver, extended, name, calls[i]);
        }
        return (abi.encode(calls), resolver);
    }

    /// @notice The resolver of the name or of its nearest ancestor that has one, and where that ancestor starts.
    function findResolver(bytes calldata name) public view returns (address resolver, bytes32 node, uint256 offset) {
        uint256 end = 1 + uint256(uint8(name[0]));
        if (end == 1) return (address(0), 0, 0);
        (resolver, node, offset) = findResolver(name[end:]);
        node = keccak256(abi.encode(node, keccak256(name[1:end])));
        address own = registry.resolver(node);
        return own == address(0) ? (resolver, node, offset + end) : (own, node, 0);
    }

    function _ask(address resolver, bool extended, bytes calldata name, bytes memory data)
        private
        view
        returns (bool ok, bytes memory answer)
    {
        (ok, answer) = resolver.staticcall(extended ? abi.encodeCall(IExtendedResolver.resolve, (name, data)) : data);
        if (ok && extended) answer = abi.decode(answer, (bytes));
    }
}
