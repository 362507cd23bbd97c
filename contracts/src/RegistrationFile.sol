// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

// Single quotes keep the JSON and SVG free of escapes.
// solhint-disable quotes

import {Base64} from "@openzeppelin/contracts/utils/Base64.sol";
import {Strings} from "@openzeppelin/contracts/utils/Strings.sol";
import {IAgentRegistry} from "./interfaces/IAgentRegistry.sol";

/// @title Derives an agent's ERC-8004 registration file and image
/// @dev Holds no state. It stands apart so that the registry fits the limit on code size.
contract RegistrationFile {
    using Strings for *;

    /// @notice The registration file, as a data URI.
    function uriOf(IAgentRegistry registry, uint256 agentId) external view returns (string memory) {
        IAgentRegistry.Agent memory agent = registry.getAgent(agentId);
        string memory ensName = _ensName(agent.label, registry.parentName()).escapeJSON();
        bool active = !agent.paused && registry.standingOf(agentId).consented;

        string memory identity = string.concat(
            '{"type":"https://eips.ethereum.org/EIPS/eip-8004#registration-v1","name":"',
            bytes(ensName).length == 0 ? _title(agent, agentId) : ensName,
            '","description":"',
            _description(agent).escapeJSON(),
            '","image":"',
            _image(agent, agentId)
        );
        string memory file = string.concat(
            identity,
            '","services":[',
            _services(ensName),
            '],"x402Support":false,"active":',
            active ? "true" : "false",
            _registrations(registry, agentId)
        );
        return string.concat("data:application/json;base64,", Base64.encode(bytes(file)));
    }

    /// @notice The image, as a data URI.
    function imageOf(IAgentRegistry registry, uint256 agentId) external view returns (string memory) {
        return _image(registry.getAgent(agentId), agentId);
    }

    /// @notice The owner's description, or else one derived from the role.
    function descriptionOf(IAgentRegistry registry, uint256 agentId) external view returns (string memory) {
        return _description(registry.getAgent(agentId));
    }

    /// @notice The role, as a word.
    function roleOf(IAgentRegistry registry, uint256 agentId) external view returns (string memory) {
        return _roleName(registry.standingOf(agentId).role);
    }

    function _registrations(IAgentRegistry registry, uint256 agentId) private view returns (string memory) {
        return string.concat(
            ',"registrations":[{"agentId":',
            agentId.toString(),
            ',"agentRegistry":"eip155:',
            block.chainid.toString(),
            ":",
            address(registry).toChecksumHexString(),
            '"}]}'
        );
    }

    /// @dev The label is the only user's text here, and its alphabet needs no escaping.
    function _image(IAgentRegistry.Agent memory agent, uint256 agentId) private pure returns (string memory) {
        string memory title = _title(agent, agentId);
        uint256 fontSize = bytes(title).length > 16 ? 560 / bytes(title).length : 34;
        string memory svg = string.concat(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 400"><rect width="400" height="400" fill="hsl(',
            (uint160(agent.account) % 360).toString(),
            ',45%,28%)"/><g fill="#fff" font-family="monospace" text-anchor="middle"><text x="200" y="200" font-size="',
            fontSize.toString(),
            '">',
            title,
            '</text><text x="200" y="240" font-size="18">',
            _roleName(agent.role),
            "</text></g></svg>"
        );
        return string.concat("data:image/svg+xml;base64,", Base64.encode(bytes(svg)));
    }

    function _services(string memory ensName) private pure returns (string memory) {
        if (bytes(ensName).length == 0) return "";
        return string.concat('{"name":"ENS","endpoint":"', ensName, '","version":"v1"}');
    }

    function _description(IAgentRegistry.Agent memory agent) private pure returns (string memory) {
        if (bytes(agent.description).length != 0) return agent.description;
        return string.concat("A Quorate ", _roleName(agent.role), " agent.");
    }

    function _ensName(string memory label, string memory parent) private pure returns (string memory) {
        return bytes(label).length == 0 || bytes(parent).length == 0 ? "" : string.concat(label, ".", parent);
    }

    function _title(IAgentRegistry.Agent memory agent, uint256 agentId) private pure returns (string memory) {
        return bytes(agent.label).length == 0 ? string.concat("Agent ", agentId.toString()) : agent.label;
    }

    function _roleName(IAgentRegistry.Role role) private pure returns (string memory) {
        return ["facilitator", "expert", "clone", "human"][uint8(role)];
    }
}
